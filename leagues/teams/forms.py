"""Forms about a season's teams."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from django import forms

from core.alphabet import alphabetical
from core.editing import EditForm
from core.forms import LineField
from leagues.limits import MAX_IN_TEAM, MAX_NAME
from leagues.models import Season, Team
from leagues.teams.services import teams
from leagues.teams.services.lineups import Lineups

MAX_PASTED = 100_000  # characters
MOST_ERRORS = 10


def name_field() -> LineField:
    return LineField(
        label="Team name (optional)",
        max_length=MAX_NAME,
        required=False,
        help_text="With none, up to three players go by their names, and more by a number.",
    )


class WhenField(forms.ChoiceField):
    """Hidden until a night has been played, since there are no points to ask about."""

    def __init__(self, season: Season, usual: str) -> None:
        played = list(teams.nights_played(season))
        super().__init__(
            label="Their points count for this team",
            choices=[
                (teams.NOW, f"From now on (after {played[-1]})" if played else "From now on"),
                (teams.START, "From the start of the season"),
                *((night.pk, f"After {night}") for night in reversed(played[:-1])),
            ],
            initial=usual,
            required=False,
            widget=forms.Select if played else forms.HiddenInput,
        )

    def clean(self, value: Any) -> str:
        return str(super().clean(value) or self.initial)


class PlayersField(forms.TypedMultipleChoiceField):
    """Drawn by teams/pick.html. Whether each is still free is for the service to say."""

    widget = forms.MultipleHiddenInput

    def __init__(self, lineups: Lineups) -> None:
        self.known = {str(pk) for pk in lineups.season.club.labels_by_id}
        gone = "Someone whom you ticked is no longer on the club’s list. Check, and save again."
        super().__init__(coerce=int, required=False, error_messages={"invalid_choice": gone})

    def valid_value(self, value: str) -> bool:
        return value in self.known

    def clean(self, value: Any) -> list[int]:
        return sorted(set(super().clean(value)))


class NewTeamForm(forms.Form):
    name = name_field()

    def __init__(self, data: Any, lineups: Lineups) -> None:
        super().__init__(data)
        self.fields["players"] = PlayersField(lineups)
        self.fields["when"] = WhenField(lineups.season, teams.START)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["name"] or self.cleaned_data["players"]):
            raise forms.ValidationError("Tick its players, or give it a name.")


class TeamForm(EditForm):
    name = name_field()

    def __init__(self, data: Any, lineups: Lineups, team: Team) -> None:
        super().__init__(data, initial={"name": team.name, "when": teams.NOW})
        self.fields["players"] = PlayersField(lineups)
        self.fields["when"] = WhenField(lineups.season, teams.NOW)


class MoveForm(forms.Form):
    # The team that the page showed, so that another organiser's change is not overwritten unseen.
    was = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, lineups: Lineups, member_id: int) -> None:
        self.now = lineups.now.get(member_id, 0)
        super().__init__(data, initial={"team": self.now, "was": self.now})
        names = sorted(lineups.names.items(), key=lambda team: alphabetical(team[1]))
        self.fields["team"] = forms.TypedChoiceField(
            label="Team",
            choices=[*names, (0, "No team")],
            coerce=int,
            error_messages={"invalid_choice": "That team has been removed. Pick another."},
        )
        self.fields["when"] = when = WhenField(lineups.season, teams.NOW)
        when.help_text = (
            "A transfer is from now on, and leaves past points where they are. "
            "To put a mistake right, go back as far as it does."
        )

    def clean(self) -> None:
        if self.now != self.cleaned_data.get("team") and self.cleaned_data.get("was") not in (
            None,
            self.now,
        ):
            self.data = {name: self.data.get(name) for name in self.fields} | {"was": self.now}
            raise forms.ValidationError(
                "Their team was changed after you opened the page. Save again to keep yours."
            )


class BestForm(EditForm):
    best = forms.IntegerField(
        label="Players who count each night",
        min_value=1,
        max_value=MAX_IN_TEAM,
        required=False,
        widget=forms.NumberInput({"placeholder": "All of them"}),
        help_text="With 3, a team takes the points of its best three. It applies to every night.",
    )


class DealForm(forms.Form):
    size = forms.IntegerField(
        label="Players in a team", min_value=2, max_value=MAX_IN_TEAM // 2, initial=2
    )

    def __init__(self, data: Any, lineups: Lineups, ranked_by: Season | None) -> None:
        super().__init__(data)
        self.fields["players"] = PlayersField(lineups)
        if ranked_by:
            self.fields["even"] = forms.BooleanField(
                label="Make the teams even",
                required=False,
                help_text=f"Strong players join weak ones, by the standings of {ranked_by}.",
            )

    def clean(self) -> None:
        if not self.errors and len(self.cleaned_data["players"]) < self.cleaned_data["size"]:
            raise forms.ValidationError("Too few are ticked for a team of that size.")


class PasteForm(forms.Form):
    lines = forms.CharField(
        label="One team to a line",
        max_length=MAX_PASTED,
        strip=False,
        widget=forms.Textarea({"rows": 8, "placeholder": "Red Lion: Ann, Bert, Cleo\nDan, Edie"}),
        help_text="The team’s name and a colon, if it has one, then its players with commas "
        "between. Rows copied from a spreadsheet work too, with the team’s name first.",
    )

    def __init__(self, data: Any, lineups: Lineups) -> None:
        super().__init__(data)
        self.free = teams.without_a_team(lineups)
        self.members: dict[str, set[int]] = defaultdict(set)
        for member, label in lineups.season.club.labels.items():
            for name in (label, member.name) if member.active else ():
                self.members[_key(name)].add(member.pk)
        self.labels = lineups.season.club.labels_by_id

    def clean_lines(self) -> list[teams.NewTeam]:
        found: list[teams.NewTeam] = []
        named: dict[str, list[int]] = {}  # a sheet may give each player a row of their own
        seen: set[int] = set()
        errors = []
        for number, line in enumerate(self.cleaned_data["lines"].splitlines(), 1):
            try:
                name, players = self._read(line, seen)
            except forms.ValidationError as error:
                errors.append(f"Line {number}: {error.messages[0]}")
                if len(errors) == MOST_ERRORS:
                    break
                continue
            if name.casefold() in named:
                named[name.casefold()] += players
            elif name or players:
                found.append(teams.NewTeam(name, players))
                named |= {name.casefold(): players} if name else {}
        if errors or not found:
            raise forms.ValidationError(errors or "Write at least one team.")
        return found

    def _read(self, line: str, seen: set[int]) -> tuple[str, list[int]]:
        name, cells = _parts(line, self.members)
        players = []
        for cell in filter(None, map(str.strip, cells)):
            if (member := self._member(cell)) in seen:
                raise forms.ValidationError(f"{self.labels[member]} is listed twice.")
            seen.add(member)
            players.append(member)
        return name_field().clean(name), players

    def _member(self, name: str) -> int:
        member, *others = sorted(self.members.get(_key(name), ())) or [0]
        if not member:
            raise forms.ValidationError(f"No current member is called “{name[:MAX_NAME]}”.")
        if others:
            raise forms.ValidationError(
                f"Several members have that name. Write it as in the list of members, "
                f"such as “{self.labels[member]}”."
            )
        if member not in self.free:
            raise forms.ValidationError(f"{self.labels[member]} has a team already.")
        return member


def _key(name: str) -> str:
    return alphabetical(" ".join(name.split()))[0]


def _parts(line: str, members: Mapping[str, Collection[int]]) -> tuple[str, list[str]]:
    """The team's name, and its players' names. A row that begins with a member has no name."""
    if "\t" in line:
        first, *rest = line.split("\t")
        return ("", [first, *rest]) if first and _key(first) in members else (first, rest)
    name, _, players = line.rpartition(":")
    cells = []
    for cell in re.split("[;&]", players):  # a member's own name may hold a comma
        cells += [cell] if _key(cell) in members else re.split(",| and ", cell)
    return name, cells
