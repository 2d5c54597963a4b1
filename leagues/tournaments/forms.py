"""Scheduling a tournament, and changing one."""

from dataclasses import fields
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.html import format_html

from core.alphabet import alphabetical
from core.editing import EditForm
from core.forms import LineField
from games.display.words.house_rules import PRESETS
from games.forms import PICK_ONE
from games.models.game import TURN_SECONDS
from leagues.limits import MAX_ABOUT, MAX_NAME
from leagues.models import Club, Season
from leagues.tournaments.services.scheduling import Terms

FORMATS = {
    Season.Format.SWISS: ("Swiss", "Everyone plays every round, against those near in points."),
    Season.Format.CUP: ("Knock-out", "The top two of each table go through, until one is left."),
}
ROUNDS = range(1, 10)
ROUND_MINUTES = (5, 10, 15, 20, 30)
MOMENT = "%Y-%m-%dT%H:%M"
RARE = ("about", "rules", "turn_seconds", "round_seconds")


def _number(label: str, choices: dict[int, str], help_text: str = "") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, help_text=help_text, error_messages=PICK_ONE
    )


class TermsForm(forms.Form):
    name = LineField(
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
        help_text="Such as “Friday night Swiss”.",
        error_messages={"required": "Give the tournament a name."},
    )
    starts_at = forms.DateTimeField(
        label="Starts",
        widget=forms.DateTimeInput({"type": "datetime-local"}, format=MOMENT),
        error_messages=dict.fromkeys(("required", "invalid"), "Give a date and a time."),
    )
    format = forms.ChoiceField(
        choices=[
            (key, format_html("<span><b>{}</b> <small>{}</small></span>", *words))
            for key, words in FORMATS.items()
        ],
        widget=forms.RadioSelect,
        error_messages=PICK_ONE,
    )
    rounds = _number("Rounds of the Swiss", {each: str(each) for each in ROUNDS})
    weekly = forms.BooleanField(label="Every week", required=False)
    rated = forms.BooleanField(
        required=False, help_text="Each game changes ratings. Standard rules, and no guests."
    )
    about = forms.CharField(
        label="About (optional)",
        max_length=MAX_ABOUT,
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )
    rules = forms.TypedChoiceField(
        choices=[(key, preset.label) for key, preset in PRESETS.items()],
        coerce=lambda key: PRESETS[key].rules,
        error_messages=PICK_ONE,
    )
    turn_seconds = _number(
        "Turn clock", {each: f"{each} seconds a turn" for each in TURN_SECONDS if each}
    )
    round_seconds = _number(
        "Longest round",
        {60 * each: f"{each} minutes" for each in ROUND_MINUTES},
        "Then time is called, and a game still in play is ranked by lives left.",
    )

    def __init__(self, data: Any, terms: Terms) -> None:
        initial = {each.name: getattr(terms, each.name) for each in fields(terms)}
        presets = (key for key, preset in PRESETS.items() if preset.rules == terms.rules)
        super().__init__(data, initial=initial | {"rules": next(presets, None)})
        zone = timezone.get_current_timezone_name().replace("_", " ")
        self.fields["starts_at"].help_text = f"In your time zone, {zone}."

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RARE]

    def rare_in_error(self) -> bool:
        return any(name in self.errors for name in RARE)


class NewForm(TermsForm):
    def __init__(self, data: Any, clubs: list[Club], suggested: str = "") -> None:
        soon = timezone.localtime(timezone.now() + timedelta(minutes=75))
        super().__init__(data, Terms("", soon.replace(minute=0, second=0, microsecond=0)))
        by_slug = {club.slug: club for club in sorted(clubs, key=lambda c: alphabetical(c.name))}
        # A page from before they left their only club must not make an open tournament.
        if by_slug or self.data.get("for_club"):
            self.initial["for_club"] = suggested
            self.fields["for_club"] = forms.TypedChoiceField(
                label="Who can enter",
                choices=[("", "Anyone"), *((s, f"Members of {c}") for s, c in by_slug.items())],
                coerce=by_slug.__getitem__,
                empty_value=None,
                required=False,
                error_messages=PICK_ONE,
            )

    def terms(self) -> Terms:
        return Terms(**self.cleaned_data)


class ChangeForm(TermsForm, EditForm):
    pass
