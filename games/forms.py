"""The new-table form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.html import format_html

from games.engine import Rules
from games.engine.rules import CHOICES, MAX_SEATS, MAX_SEATS_ONE_DECK, MIN_SEATS
from games.words.house_rules import PRESETS

CUSTOM = "custom"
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
    size = forms.TypedChoiceField(
        label="Seats",
        choices=[(count, _seats(count)) for count in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        initial=4,
        help_text=(
            "You can add bots, or start with seats empty. "
            f"More than {MAX_SEATS_ONE_DECK} seats takes two decks."
        ),
        error_messages=dict.fromkeys(PICK_ONE, f"A table has {MIN_SEATS} to {MAX_SEATS} seats."),
    )
    access = _radio_cards(
        "Who can join",
        {
            "link": ("By link only", "Just the people you invite."),
            "public": ("Public", "Listed in the lobby. Anyone can join or watch."),
        },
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

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in CHOICES]

    def table_options(self) -> dict[str, Any]:
        """What a valid form asks of `seating.open_table`."""
        public = self.cleaned_data["access"] == "public"
        return {
            "size": self.cleaned_data["size"],
            "public": public,
            "spectators": public,
            "house_rules": self._rules().to_dict(),
        }

    def _rules(self) -> Rules:
        chosen = self.cleaned_data
        if chosen["preset"] == CUSTOM:
            rules = Rules.from_dict({key: chosen[key] for key in CHOICES})
        else:
            rules = PRESETS[chosen["preset"]].rules
        return replace(rules, decks=2) if chosen["size"] > rules.max_seats else rules
