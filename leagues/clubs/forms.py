"""Forms about a club and its members."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms

from accounts.time_zones import known_zones
from core.editing import EditForm
from core.forms import LineField
from leagues.limits import MAX_ABOUT, MAX_MESSAGE, MAX_NAME
from leagues.models import Club, Member, Night


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(known_zones())]


class ClubForm(forms.Form):
    name = LineField(label="Club name", max_length=MAX_NAME)
    about = forms.CharField(
        label="About (optional)",
        max_length=MAX_ABOUT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Where and when you meet, and who is welcome.",
    )
    time_zone = forms.ChoiceField(choices=zone_choices, help_text="Nights are shown in this zone.")
    public = forms.BooleanField(
        label="Public club",
        required=False,
        help_text="Anyone can find it, see names and standings, and ask to join. "
        "A private club is by invitation only.",
    )


class ClubSettingsForm(ClubForm, EditForm):
    """A new time zone asks what it means for the nights in the calendar."""

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, initial={name: getattr(club, name) for name in ClubForm.base_fields})
        self.club = club

    def clean(self) -> None:
        zone = self.cleaned_data.get("time_zone", self.club.time_zone)
        nights = Night.objects.filter(season__club=self.club, season__deleted_at=None, dated=True)
        self.example = next(
            (
                (f"{here:%H:%M}", f"{there:%H:%M}")
                for starts_at in nights.reverse().values_list("starts_at", flat=True)
                if (here := starts_at.astimezone(self.club.zone)).utcoffset()
                != (there := starts_at.astimezone(ZoneInfo(zone))).utcoffset()
            ),
            None,
        )
        # A program written before there was a question gets what it always did.
        if self.example and self.merges and self.data.get("nights") not in ("clock", "moment"):
            self.add_error(None, "Nothing is saved yet. Say what should happen to the nights.")

    @property
    def keep_clock(self) -> bool:
        return self.data.get("nights") == "clock"


class RoleForm(EditForm):
    role = forms.ChoiceField(
        choices=Member.Role.choices,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), "Pick one of the roles shown."
        ),
        help_text="Organisers run seasons, nights and the list of members. Owners also set roles "
        "and the club’s settings. To hand over, make someone an owner, then step down.",
    )


class RequestForm(forms.Form):
    message = LineField(
        label="A word for the organisers (optional)", max_length=MAX_MESSAGE, required=False
    )


class MemberForm(forms.Form):
    name = LineField(max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "off"}))
    email = forms.EmailField(
        label="E-mail (optional)",
        max_length=254,
        required=False,
        widget=forms.EmailInput({"autocomplete": "off"}),
        help_text="For reminders. Only organisers see it.",
    )


class DetailsForm(MemberForm, EditForm):
    def __init__(self, *args: Any, member: Member | None = None, **options: Any) -> None:
        if member:
            names = self.base_fields.keys() - {"shown"}
            options["initial"] = {name: getattr(member, name) for name in names}
        super().__init__(*args, **options)


class OwnDetailsForm(DetailsForm):
    reminders = forms.BooleanField(
        label="Remind me the day before a night",
        required=False,
        help_text="Sent to the address above, or else to your account’s.",
    )

    def __init__(self, *args: Any, member: Member | None = None, **options: Any) -> None:
        super().__init__(*args, member=member, **options)
        if member and member.user and member.user.guest:
            # Or they could drop the mark, and pass as anyone.
            del self.fields["name"]
            self.fields["reminders"].help_text = "Sent to the address above."
