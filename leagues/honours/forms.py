"""Forms for putting past winners on the board."""

import re
from collections import defaultdict
from typing import Any

from django import forms
from django.utils import timezone

from core.editing import EditForm
from core.forms import LineField
from leagues.limits import MAX_NAME
from leagues.models import Club, Honour

FIRST_YEAR = 1800
MAX_PASTED = 100_000  # characters
MOST_ERRORS = 10
# A year, or a winter such as 1987/88, and then the winners.
LINE = re.compile(r"([0-9]{4})(?:[-/–]([0-9]{4}|[0-9]{2}))?(?![0-9])[\s:,.–-]*(.*)")


def year_field() -> forms.IntegerField:
    now = timezone.localdate().year
    wrong = f"Give a year from {FIRST_YEAR} to {now}."
    return forms.IntegerField(
        min_value=FIRST_YEAR,
        max_value=now,
        error_messages=dict.fromkeys(("min_value", "max_value", "invalid"), wrong),
    )


def kind_field() -> forms.ChoiceField:
    choices = [("league", "The championship"), ("cup", "A cup")]
    return forms.ChoiceField(label="What was won", choices=choices, initial="league")


def title_field() -> LineField:
    return LineField(
        label="Its name (optional)",
        max_length=MAX_NAME,
        required=False,
        help_text="Such as Winter League, or the Harris Trophy.",
    )


class HonourForm(EditForm):
    def __init__(self, data: Any, club: Club, honour: Honour | None = None) -> None:
        initial = honour and {
            "year": honour.year,
            "kind": "cup" if honour.cup else "league",
            "title": honour.title,
            "member": honour.member_id,
            "name": honour.name,
        }
        super().__init__(data, initial=initial)
        members = [(each.pk, label) for each, label in club.labels.items()]
        self.fields |= {
            "year": year_field(),
            "name": LineField(
                label="The winner’s name",
                max_length=MAX_NAME,
                required=False,
                help_text="It goes on the board, and not on the list of members.",
            ),
            "member": forms.TypedChoiceField(
                label="Or a member",
                choices=[("", "Not a member"), *members],
                coerce=int,
                empty_value=None,
                required=False,
                help_text="The title then shows on their page. The name above is not used.",
                error_messages={"invalid_choice": "They are no longer on the club’s list."},
            ),
            "kind": kind_field(),
            "title": title_field(),
        }

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["name"] or self.cleaned_data["member"]):
            self.add_error("name", "Write the winner’s name, or pick a member.")

    def columns(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "year": data["year"],
            "cup": data["kind"] == "cup",
            "title": data["title"],
            "member_id": data["member"],
            "name": "" if data["member"] else data["name"],
        }


class PasteForm(forms.Form):
    lines = forms.CharField(
        label="One year to a line",
        max_length=MAX_PASTED,
        widget=forms.Textarea(
            {"rows": 8, "placeholder": "1987 Alf Harris\n1988/89 Doris Lane & Ted Moss"}
        ),
        help_text="The year, then the winner. Put & between those who shared it, and leave out "
        "a year that nobody won. "
        "Two columns copied from a spreadsheet work too.",
    )
    kind = kind_field()
    title = title_field()
    match = forms.BooleanField(
        label="A winner with a member’s name is that member", required=False, initial=True
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.members: dict[str, set[int]] = defaultdict(set)
        for member, label in club.labels.items():
            for name in (label, member.name):
                self.members[name.casefold()].add(member.pk)

    def clean_lines(self) -> list[tuple[int, str]]:
        found, errors = [], []
        for number, line in enumerate(self.cleaned_data["lines"].splitlines(), 1):
            try:
                found += _read(line.strip()) if line.strip() else []
            except forms.ValidationError as error:
                errors.append(f"Line {number}: {error.messages[0]}")
                if len(errors) == MOST_ERRORS:
                    break
        if errors:
            raise forms.ValidationError(errors)
        return found

    def honours(self) -> list[Honour]:
        """A name that two members have stays a name."""
        data, honours = self.cleaned_data, []
        for year, name in data["lines"]:
            members = self.members.get(name.casefold(), set()) if data["match"] else set()
            winner = {"member_id": min(members)} if len(members) == 1 else {"name": name}
            honours.append(
                Honour(year=year, cup=data["kind"] == "cup", title=data["title"], **winner)
            )
        return honours


def _read(line: str) -> list[tuple[int, str]]:
    """A winter goes under the year in which it ended, as a season does."""
    parts = LINE.fullmatch(line)
    if not parts:
        raise forms.ValidationError("Begin with the year, such as 1987.")
    year = int(parts[1])
    if parts[2]:
        year += (int(parts[2]) - year) % 100
    names = [name for name in re.split("[&\t]", parts[3]) if name.strip()]
    if not names:
        raise forms.ValidationError("Write the winner after the year.")
    year, name_field = year_field().clean(year), LineField(max_length=MAX_NAME)
    return [(year, name_field.clean(name)) for name in names]
