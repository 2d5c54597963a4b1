"""What an organiser posts while running a night."""

from typing import Any

from django import forms

from core.refusal import Refusal
from leagues.limits import MAX_GAMES, MAX_NAME
from leagues.models import Attendance, Chair, Night

GONE = {"invalid_choice": "That is no longer on this night’s list. Here it is as it stands."}


class NightForm(forms.Form):
    """These forms are mostly buttons, so a fault is one sentence and not a page of errors."""

    def values(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refusal(str(next(iter(self.errors.values()))[0]), "invalid")
        return self.cleaned_data


class CheckInForm(NightForm):
    way = forms.ChoiceField(choices=[*Attendance.Way.choices, ("clear", "Not marked")])

    def clean_way(self) -> str:
        return "" if self.cleaned_data["way"] == "clear" else str(self.cleaned_data["way"])


class NewcomerForm(NightForm):
    name = forms.CharField(max_length=MAX_NAME, error_messages={"required": "Type their name."})

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class VersionForm(NightForm):
    version = forms.IntegerField(error_messages={"required": "Reload the page and try again."})


class DrawForm(VersionForm):
    games = forms.IntegerField(min_value=1, max_value=MAX_GAMES)


class ChangeForm(VersionForm):
    """The names ticked, and whichever button was pressed."""

    def __init__(self, data: Any, night: Night) -> None:
        super().__init__(data)
        chairs = Chair.objects.filter(table__night=night).select_related("member", "table")
        members = night.season.club.members
        by_id = {str(chair.pk): chair for chair in chairs}
        self.fields["chairs"] = forms.TypedMultipleChoiceField(
            choices=by_id.items(), coerce=by_id.get, required=False, error_messages=GONE
        )
        self.fields["in_games"] = forms.TypedMultipleChoiceField(
            choices=[(game, game) for game in range(1, MAX_GAMES + 1)],
            coerce=int,
            required=False,
            error_messages=GONE,
        )
        for name, choices in {
            "move_to": night.tables.all(),
            "switch": night.tables.all(),
            "mend": night.tables.all(),
            "seat": members.filter(active=True),
            "unseat": members.all(),
            "reseat": members.filter(active=True),
            "stand_in": members.filter(active=True),
        }.items():
            self.fields[name] = forms.ModelChoiceField(choices, required=False, error_messages=GONE)
