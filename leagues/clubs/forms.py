"""Forms about a club and its members."""

from django import forms

from accounts.time_zones import known_zones
from core.forms import LineField
from leagues.limits import MAX_ABOUT, MAX_MESSAGE, MAX_NAME


def _zones() -> list[tuple[str, str]]:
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
    time_zone = forms.ChoiceField(choices=_zones, help_text="Nights are shown in this zone.")
    public = forms.BooleanField(
        label="Public club",
        required=False,
        help_text="Anyone can find it, see names and standings, and ask to join. "
        "A private club is by invitation only.",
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


class OwnDetailsForm(MemberForm):
    reminders = forms.BooleanField(
        label="Remind me the day before a night",
        required=False,
        help_text="Sent to the address above, or else to your account’s.",
    )
