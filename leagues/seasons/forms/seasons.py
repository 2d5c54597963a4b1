"""A season's settings, and who is in which division."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms

from core.editing import EditForm
from core.forms import LineField
from games.engine import Rules
from games.engine.rules import CHOICES, MAX_SEATS, MIN_SEATS
from games.forms import NewTableForm
from games.models.game import TURN_SECONDS
from leagues.limits import MAX_COUNTED, MAX_DIVISIONS, MAX_NAME
from leagues.models import Season
from leagues.scoring.example import Example, worked_example
from leagues.scoring.extras import MAX_RATE, RATES, Extras
from leagues.scoring.points import RUNG, ladders_of
from leagues.scoring.standings import TIE_BREAKS

TIE_BREAK_FIELDS = {
    f"tie_break_{number}": label
    for number, label in enumerate(("First", "Second", "Third", "Fourth"), 1)
}
RATE_FIELDS = {f"per_{name}": name for name in RATES}
POINTS_FIELDS = ("ladder", *RATE_FIELDS, "typed", "best", "minimum_games")
SECTIONS = {
    "Tie-breaks": tuple(TIE_BREAK_FIELDS),
    "Divisions": ("divisions", "promoted"),
    "House rules": (*CHOICES, "turn_seconds"),
}


def _lines(label: str, help_text: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(
        label=label, help_text=help_text, max_length=1000, required=False, widget=widget
    )


def _rate(label: str) -> forms.DecimalField:
    return forms.DecimalField(
        label=label, required=False, min_value=-MAX_RATE, max_value=MAX_RATE, decimal_places=2
    )


def _rungs(line: str) -> list[str]:
    if re.search(r"[0-9],[0-9]", line) and re.search(r"[0-9.]\s+[-0-9]|;", line):
        raise forms.ValidationError(f"“{line}”: write a half as 2.5, since a comma parts places.")
    # A dash is a minus sign unless it has the same on both sides, as in 5-3-1 or 5 - 3 - 1.
    plain = re.sub(r"[–−]", "-", line.strip())
    parting = r"[\s,;]+" if re.search(r"[\s,;]-[0-9]|^-", plain) else r"\s+-\s+|[\s,;]+|-"
    rungs = re.split(parting, plain)
    if not all(RUNG.fullmatch(rung) for rung in rungs):
        raise forms.ValidationError(f"“{line}” is not a row of points, such as 5 3 2.5 0.")
    if not MIN_SEATS <= len(rungs) <= MAX_SEATS:
        raise forms.ValidationError(f"“{line}”: give points for {MIN_SEATS} to {MAX_SEATS} places.")
    if rungs != sorted(rungs, key=Fraction, reverse=True):
        raise forms.ValidationError(f"“{line}”: a lower place cannot be worth more.")
    return rungs


class VersionForm(EditForm):
    version = forms.IntegerField(
        widget=forms.HiddenInput, min_value=0, max_value=2**30, required=False
    )


class PointsForm(forms.Form):
    """The settings that say what one game is worth."""

    table_size = forms.IntegerField(
        label="Players at a table", min_value=MIN_SEATS, max_value=MAX_SEATS
    )
    ladder = _lines(
        "Your own points",
        "A line for each table size, first place first: “5 3 2 1” for four, “5 3 1” for three. "
        "Points may be negative. "
        "Any other size scores 12 for a win down to 0 for last, in even steps.",
    )
    per_turning_up = _rate("For turning up")
    per_lives = _rate("For each life left")
    per_rounds = _rate("For each round survived")
    per_thirty_ones = _rate("For each 31")
    typed = forms.BooleanField(
        label="Type in each game’s points",
        required=False,
        help_text="What you type counts instead of the points for places.",
    )

    def clean_ladder(self) -> dict[str, list[str]]:
        rows = [_rungs(line) for line in self.cleaned_data["ladder"].splitlines() if line.strip()]
        ladder = {str(len(rungs)): rungs for rungs in rows}
        if len(ladder) < len(rows):
            raise forms.ValidationError("Two lines are for the same size of table.")
        return ladder

    def extras(self) -> Extras:
        data = self.cleaned_data
        rates = {name: data[field] or Decimal() for field, name in RATE_FIELDS.items()}
        return Extras(**rates, typed=data["typed"])

    def example(self) -> list[Example]:
        """Empty while any of it is wrong."""
        if not self.is_valid():
            return []
        data = self.cleaned_data
        return worked_example(data["table_size"], ladders_of(data["ladder"]), self.extras())


class SeasonForm(PointsForm, VersionForm):
    name = LineField(label="Season name", max_length=MAX_NAME)
    final_size = forms.TypedChoiceField(
        label="Final",
        choices=[(0, "No final")]
        + [(size, f"For the top {size}") for size in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
    )
    best = forms.IntegerField(
        label="Count only the best … games",
        min_value=1,
        max_value=MAX_COUNTED,
        required=False,
        help_text="Leave it empty to count them all.",
    )
    minimum_games = forms.IntegerField(
        label="Games needed to qualify",
        min_value=0,
        max_value=MAX_COUNTED,
        help_text="Anyone with fewer ranks below those who have enough.",
    )
    divisions = _lines("Division names", "One a line, top first. Leave it empty for one league.")
    promoted = forms.IntegerField(label="Promoted and relegated", min_value=0, max_value=50)
    turn_seconds = forms.TypedChoiceField(
        label="Turn clock at online tables",
        choices=[(each, f"{each} seconds a turn" if each else "No clock") for each in TURN_SECONDS],
        coerce=int,
    )

    def __init__(self, data: Any, season: Season) -> None:
        initial = {name: getattr(season, name, None) for name in self.base_fields}
        del initial["shown"]
        initial |= {field: season.scoring.get(name) for field, name in RATE_FIELDS.items()}
        initial["typed"] = season.extras.typed
        initial["ladder"] = "\n".join(" ".join(rungs) for rungs in season.ladder.values())
        initial["divisions"] = "\n".join(season.divisions)
        initial |= {key: str(getattr(season.rules, key)) for key in CHOICES}
        initial |= dict(zip(TIE_BREAK_FIELDS, season.tie_breaks, strict=False))
        super().__init__(data, initial=initial)
        self.fields |= {key: deepcopy(NewTableForm.base_fields[key]) for key in CHOICES}
        choices = [("", "None"), *((key, words.capitalize()) for key, words in TIE_BREAKS.items())]
        for name, label in TIE_BREAK_FIELDS.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        if season.is_cup:  # it ends in a final of its own
            for name in ("final_size", *SECTIONS["Divisions"]):
                self.fields[name].widget = forms.HiddenInput()

    def clean_divisions(self) -> list[str]:
        lines = self.cleaned_data["divisions"].splitlines()
        names = [LineField(max_length=MAX_NAME).clean(line) for line in lines if line.strip()]
        if len({name.casefold() for name in names}) < len(names):
            raise forms.ValidationError("Give each division a different name.")
        if len(names) > MAX_DIVISIONS:
            raise forms.ValidationError(f"A season has {MAX_DIVISIONS} divisions at most.")
        return names

    def clean(self) -> None:
        seen = set()
        for name in TIE_BREAK_FIELDS:
            if (key := self.cleaned_data.get(name)) and key in seen:
                self.add_error(name, "That tie-break is already in the list.")
            seen.add(key)

    def example(self) -> list[Example]:
        """Of the points as the page shows them, whatever else on it is wrong."""
        return PointsForm({name: self[name].value() for name in PointsForm.base_fields}).example()

    def rates(self) -> list[forms.BoundField]:
        return [self[name] for name in RATE_FIELDS]

    def points_are_wrong(self) -> bool:
        return any(name in self.errors for name in POINTS_FIELDS)

    def sections(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each with its title, its fields and whether any of them is wrong."""
        return [
            (title, [self[name] for name in names], any(name in self.errors for name in names))
            for title, names in SECTIONS.items()
            if not self[names[0]].is_hidden
        ]

    def settings(self) -> dict[str, Any]:
        chosen = self.cleaned_data | {"version": self.counter("version", self.initial["version"])}
        rules = Rules.from_dict({key: chosen.pop(key) for key in CHOICES})
        if max(chosen["table_size"], chosen["final_size"]) > rules.max_seats:
            rules = replace(rules, decks=2)
        tie_breaks = dict.fromkeys(chosen.pop(name) for name in TIE_BREAK_FIELDS)
        for name in (*RATE_FIELDS, "typed"):
            del chosen[name]
        chosen["scoring"] = self.extras().to_dict()
        return chosen | {"house_rules": rules.to_dict(), "tie_breaks": [*filter(None, tie_breaks)]}


class DivisionsForm(VersionForm):
    """`members` are labels by id, and `now` their divisions."""

    def __init__(
        self, data: Any, season: Season, members: Mapping[int, str], now: Mapping[int, str]
    ) -> None:
        placed = {f"member-{pk}": name for pk, name in now.items() if name in season.divisions}
        super().__init__(data, initial=placed | {"version": season.version})
        choices = [("", "Not placed"), *((name, name) for name in season.divisions)]
        for pk, label in members.items():
            field = forms.ChoiceField(label=label, choices=choices, required=False)
            self.fields[f"member-{pk}"] = field

    def moves(self) -> dict[int, str]:
        """By member id. Anyone whom the page did not list stays where they were."""
        return {
            int(name.removeprefix("member-")): division
            for name, division in self.changes().items()
            if name in self.data
        }


class NextSeasonForm(forms.Form):
    name = LineField(label="Season name", max_length=MAX_NAME)


def posted_divisions(data: Mapping[str, Any], shown: Mapping[int, str]) -> dict[int, str]:
    """By member id. Anyone whom the page did not list stays where they were."""
    return {pk: data.get(f"member-{pk}", division) for pk, division in shown.items()}
