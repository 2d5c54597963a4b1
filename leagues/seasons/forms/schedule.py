"""Forms that put nights in the calendar."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from core.editing import EditForm
from core.forms import LineField
from leagues.limits import MAX_GAMES, MAX_NAME, MAX_VENUE
from leagues.models import Member, Night
from leagues.scoring.standings import Row

MAX_AT_ONCE = 60
YEARS = range(1990, 2100)
HOUR = timedelta(hours=1)
LENGTHS = [
    ("One sitting", [(hours, f"{hours} hours") for hours in (2, 3, 4, 5, 6, 8, 12)]),
    (
        "An online window",
        [(24, "1 day"), *((24 * days, f"{days} days") for days in (2, 3, 4, 5, 6, 7, 10, 14, 28))],
    ),
]
OFFERED = {length for _, group in LENGTHS for length, _ in group}


class NightForm(forms.Form):
    day = forms.DateField(label="Date", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(
        label="Starts at", initial="19:30", widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    hours = forms.IntegerField(
        label="Closes after",
        initial=4,
        min_value=1,
        max_value=24 * 28,
        widget=forms.Select(choices=LENGTHS),
        help_text="Unfinished tables are then ranked by lives left. "
        "In a window of days, each online table plays when it likes.",
    )
    games = forms.IntegerField(label="Games a night", initial=1, min_value=1, max_value=MAX_GAMES)
    place = LineField(label="Place (optional)", max_length=MAX_VENUE, required=False)
    name = LineField(
        label="Name (optional)",
        max_length=MAX_NAME,
        required=False,
        help_text="Shown instead of the date.",
    )

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day.year not in YEARS:
            raise forms.ValidationError(f"Pick a year from {YEARS[0]} to {YEARS[-1]}.")
        return day

    def start(self) -> datetime:
        """On the club's wall clock."""
        return datetime.combine(self.cleaned_data["day"], self.cleaned_data["time"])

    def details(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        details = {key: chosen[key] for key in ("games", "place", "name")}
        return details | {"length": chosen["hours"] * HOUR}


class AddNightsForm(NightForm):
    weeks = forms.TypedChoiceField(
        label="Repeat",
        choices=[(0, "Just once"), (1, "Every week")]
        + [(weeks, f"Every {weeks} weeks") for weeks in (2, 3, 4)],
        coerce=int,
        initial=1,
    )
    count = forms.IntegerField(
        label="How many nights, if it repeats", initial=10, min_value=1, max_value=MAX_AT_ONCE
    )
    field_order = ("day", "time", "weeks", "count")


class MoveNightForm(NightForm, EditForm):
    moves = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A sheet may number a night's games beyond what can be drawn.
        most = max(MAX_GAMES, self.initial.get("games", 0))
        label = self.fields["games"].label
        self.fields["games"] = forms.IntegerField(label=label, min_value=1, max_value=most)
        if (hours := self.initial.get("hours")) and hours not in OFFERED:
            self.fields["hours"].widget.choices = [(hours, f"{hours} hours"), *LENGTHS]


class FinalistsForm(EditForm):
    member = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "Someone you ticked no longer qualifies. Look again."},
    )

    def __init__(self, data: Any, contenders: Sequence[Row], finalists: Sequence[Member]) -> None:
        offered = {row.member: row.name for row in contenders}
        ticked = [each.pk for each in finalists if each.pk in offered]
        super().__init__(data, initial={"member": ticked})
        self.fields["member"].choices = offered.items()  # type: ignore[attr-defined]


def as_it_stands(night: Night) -> dict[str, Any]:
    start, close = timezone.localtime(night.starts_at), timezone.localtime(night.closes_at)
    hours = min(max(1, round((close - start) / HOUR)), max(OFFERED))
    return {
        "day": start.date(),
        "time": start.time(),
        "hours": hours,
        "name": night.title,
        **{key: getattr(night, key) for key in ("games", "place", "moves")},
    }
