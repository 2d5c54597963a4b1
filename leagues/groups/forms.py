"""Forms about a group."""

from collections.abc import Sequence
from typing import Any

from django import forms

from core.editing import EditForm
from core.forms import LineField
from games.engine import Rules
from games.engine.rules import CHOICES
from games.forms import PICK_ONE, NewTableForm
from games.models.game import TURN_SECONDS
from leagues.clubs.forms import zone_choices
from leagues.groups.services.weekly import DAYS
from leagues.limits import MAX_NAME
from leagues.models import Group, Member
from leagues.nights.forms.tables import MAX_PLAYER_NAME

NEW = "new"


class GroupNameForm(forms.Form):
    name = LineField(
        label="Name the group",
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
        help_text="Such as “Sunday family table”.",
        error_messages={"required": "Give the group a name."},
    )


class SettingsForm(EditForm):
    name = LineField(max_length=MAX_NAME, widget=forms.TextInput({"dir": "auto"}))
    weekday = forms.TypedChoiceField(
        label="Day",
        choices=[("", "Not set"), *enumerate(DAYS)],
        coerce=int,
        empty_value=None,
        required=False,
        error_messages=PICK_ONE,
    )
    time = forms.TimeField(
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        input_formats=["%H:%M"],
        error_messages={"invalid": "Give a time such as 18:00."},
    )
    time_zone = forms.ChoiceField(choices=zone_choices, error_messages=PICK_ONE)
    turn_seconds = forms.TypedChoiceField(
        label="Turn clock",
        choices=[(each, f"{each} seconds a turn" if each else "No clock") for each in TURN_SECONDS],
        coerce=int,
        error_messages=PICK_ONE,
    )

    def __init__(self, data: Any, group: Group) -> None:
        self.rules = group.season.rules
        initial = {name: getattr(group, name) for name in ("weekday", "time", "turn_seconds")}
        initial |= {"name": group.club.name, "time_zone": group.club.time_zone}
        initial |= {key: str(getattr(self.rules, key)) for key in CHOICES}
        super().__init__(data, initial=initial)
        self.fields |= {
            key: field for key, field in NewTableForm().fields.items() if key in CHOICES
        }

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("weekday") is not None and chosen.get("time", "") is None:
            self.add_error("time", "Give a time too, such as 18:00.")

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in CHOICES]

    def rules_in_error(self) -> bool:
        return any(key in self.errors for key in CHOICES)

    def settings(self) -> dict[str, Any]:
        """What a valid form asks of `groups.change`."""
        changes = {name: new for name, new in self.changes().items() if name not in CHOICES}
        rules = Rules.from_dict({key: self.cleaned_data[key] for key in CHOICES})
        return changes | ({} if rules == self.rules else {"house_rules": rules.to_dict()})


class RenameForm(EditForm):
    name = LineField(
        label="Name on the scoreboard",
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data, initial={"name": member.name, "reminders": member.reminders})


class OwnForm(RenameForm):
    reminders = forms.BooleanField(label="Remind me of the weekly game", required=False)

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data, member)
        if member.user and member.user.guest:  # or they could drop the mark, and pass as anyone
            del self.fields["name"]


class WhoPlayedForm(forms.Form):
    """Says which member each name from the lives counter is."""

    again = forms.BooleanField(label="It is another game: add it as well", required=False)

    def __init__(self, data: Any, group: Group, names: Sequence[str]) -> None:
        super().__init__(data)
        labels = {member: label for member, label in group.club.labels.items() if member.active}
        self.names, self.members = names, {str(member.pk): member for member in labels}
        known = [(str(member.pk), label) for member, label in labels.items()]
        free = list(labels)
        for at, name in enumerate(names):
            match = next((each for each in free if _same(counter_name(each), name)), None)
            free = [each for each in free if each != match]
            self.fields[f"who_{at}"] = forms.ChoiceField(
                label=name,
                choices=[*known, (NEW, f"Someone new: {name}")],
                initial=str(match.pk) if match else NEW,
                error_messages=PICK_ONE,
            )

    def clean(self) -> None:
        if not self.errors:
            tidy = LineField(max_length=MAX_NAME).clean
            chosen = [self.cleaned_data[f"who_{at}"] for at in range(len(self.names))]
            self.players: list[Member | str] = [
                tidy(name) if who == NEW else self.members[who]
                for name, who in zip(self.names, chosen, strict=True)
            ]


def counter_name(member: Member) -> str:
    """As the lives counter can hold it."""
    return " ".join(member.name.replace(",", " ").split())[:MAX_PLAYER_NAME].strip()


def _same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
