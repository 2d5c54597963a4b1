"""The new-table form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.html import format_html

from games.display.words.house_rules import PRESETS
from games.engine import Rules
from games.engine.rules import CHOICES, MAX_SEATS, MAX_SEATS_ONE_DECK, MIN_SEATS
from games.models.game import TURN_SECONDS

CUSTOM = "custom"
PUBLIC_TURN_SECONDS = 30
PICK_ONE = dict.fromkeys(("required", "invalid_choice"), "Pick one of the choices shown.")


def _seats(count: int) -> str:
    return f"{count} seats, with two decks" if count > MAX_SEATS_ONE_DECK else f"{count} seats"


def _radio_cards(label: str, cards: dict[str, tuple[str, str]]) -> forms.ChoiceField:
    """Each choice is a title over a sentence. The first is chosen to begin with."""
    return forms.ChoiceField(
        label=label,
        choices=[
            (key, format_html("<span><b>{}</b> <small>{}</small></span>", *words))
            for key, words in cards.items()
        ],
        initial=next(iter(cards)),
        widget=forms.RadioSelect,
        error_messages=PICK_ONE,
    )


def _house_rule(key: str, label: str, words: Callable[[Any], str]) -> forms.TypedChoiceField:
    """Offers exactly the values that the engine accepts. Left out, it is standard."""
    values = {str(value): value for value in CHOICES[key]}
    standard = getattr(Rules(), key)
    return forms.TypedChoiceField(
        label=label,
        choices=[(text, words(value)) for text, value in values.items()],
        coerce=values.__getitem__,
        initial=str(standard),
        empty_value=standard,
        required=False,
        error_messages=PICK_ONE,
    )


class NewTableForm(forms.Form):
    offer_rating = True

    size = forms.TypedChoiceField(
        label="Seats",
        choices=[(count, _seats(count)) for count in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        initial=4,
        help_text="Bots can fill in, or seats can stay empty.",
        error_messages=dict.fromkeys(PICK_ONE, f"A table has {MIN_SEATS} to {MAX_SEATS} seats."),
    )
    access = _radio_cards(
        "Who can join",
        {
            "link": ("By link only", "Just the people you invite."),
            "public": ("Public", "Listed in the lobby. Anyone can join."),
        },
    )
    rated = forms.BooleanField(
        label="Rated",
        required=False,
        help_text="The result changes everyone’s rating. People only, standard rules and a clock.",
    )
    # Left at "Usual", these two follow the choices above, so the form needs no script.
    turn_seconds = forms.TypedChoiceField(
        label="Turn clock",
        choices=[
            ("", f"Usual: {PUBLIC_TURN_SECONDS} s if public or rated"),
            *((each, f"{each} seconds a turn" if each else "No clock") for each in TURN_SECONDS),
        ],
        coerce=int,
        empty_value=None,
        required=False,
        help_text="When time runs out, a bot plays that turn.",
        error_messages=PICK_ONE,
    )
    spectators = forms.TypedChoiceField(
        label="Spectators",
        choices=[("", "Usual: only if public"), ("yes", "Allowed"), ("no", "Not allowed")],
        coerce="yes".__eq__,
        empty_value=None,
        required=False,
        help_text="They see only face-up cards, and no chat.",
        error_messages=PICK_ONE,
    )
    preset = _radio_cards(
        "Rules",
        {key: (preset.label, preset.about) for key, preset in PRESETS.items()}
        | {CUSTOM: ("Custom", "Play it the way your house does.")},
    )

    lives = _house_rule("lives", "Lives each", str)
    free_ride = _house_rule(
        "free_ride", "After your last life", lambda ride: "A free ride" if ride else "You are out"
    )
    trips = _house_rule(
        "trips", "Three of a kind", {30: "Worth 30", 30.5: "Worth 30½", 0: "No bonus"}.__getitem__
    )
    failed_knock = _house_rule(
        "failed_knock",
        "Knocking with the lowest hand",
        lambda cost: "Costs two lives" if cost == 2 else "Costs one life",
    )
    knock_minimum = _house_rule(
        "knock_minimum",
        "Hand needed to knock",
        lambda least: f"{least} or more" if least else "Any hand",
    )
    first_lap_knock = _house_rule(
        "first_lap_knock",
        "Earliest knock",
        lambda at_once: "On any turn" if at_once else "Once everyone has had a turn",
    )
    throw_back = _house_rule(
        "throw_back",
        "A card taken from the pile",
        lambda back: "May go straight back" if back else "Must be kept that turn",
    )
    empty_stock = _house_rule(
        "empty_stock",
        "When the stock runs out",
        {"reshuffle": "Shuffle the pile and play on", "showdown": "Show the hands"}.__getitem__,
    )
    decks = _house_rule(
        "decks",
        "Decks",
        lambda count: "Two" if count == 2 else f"One, up to {MAX_SEATS_ONE_DECK} seats",
    )

    @classmethod
    def as_last_time(cls, set_up: dict[str, str]) -> "NewTableForm":
        """A blank form with an earlier set-up chosen, less anything no longer on offer."""
        stale = cls(set_up).errors
        return cls(initial={name: value for name, value in set_up.items() if name not in stale})

    def clean(self) -> None:
        if self.errors or not self.cleaned_data["rated"]:
            return
        chosen, objections = self.cleaned_data, []
        if chosen["turn_seconds"] == 0:
            objections.append("A rated game needs a turn clock. Pick one, or untick Rated.")
        if chosen["size"] > MAX_SEATS_ONE_DECK:
            objections.append(f"A rated game has one deck, so {MAX_SEATS_ONE_DECK} seats at most.")
        elif self._rules() != Rules():
            objections.append("A rated game needs the standard rules. Pick them, or untick Rated.")
        for objection in objections:
            self.add_error("rated", objection)

    def set_up(self) -> dict[str, str]:
        """The choices on a valid form, to remember for next time."""
        return {field.name: field.data for field in self if field.data}

    def rare_fields(self) -> list[forms.BoundField]:
        rating = [self["rated"]] if self.offer_rating else []
        return [*rating, self["turn_seconds"], self["spectators"]]

    def rare_in_use(self) -> bool:
        """Their fold opens if it would hide a choice or an error."""
        usual = (None, "", False)
        return any(field.errors or field.value() not in usual for field in self.rare_fields())

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in CHOICES]

    def table_options(self) -> dict[str, Any]:
        """What a valid form asks of `seating.open_table`."""
        public = self.cleaned_data["access"] == "public"
        seconds, spectators = self.cleaned_data["turn_seconds"], self.cleaned_data["spectators"]
        rated = self.cleaned_data["rated"]
        usual_seconds = PUBLIC_TURN_SECONDS if public or rated else 0
        return {
            "size": self.cleaned_data["size"],
            "public": public,
            "rated": rated,
            "spectators": public if spectators is None else spectators,
            "turn_seconds": usual_seconds if seconds is None else seconds,
            "house_rules": self._rules().to_dict(),
        }

    def _rules(self) -> Rules:
        chosen = self.cleaned_data
        if chosen["preset"] == CUSTOM:
            rules = Rules.from_dict({key: chosen[key] for key in CHOICES})
        else:
            rules = PRESETS[chosen["preset"]].rules
        return replace(rules, decks=2) if chosen["size"] > rules.max_seats else rules
