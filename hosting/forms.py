"""The forms for the site itself: its first start, settings, pages and invitations."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.password_validation import (
    password_validators_help_texts,
    validate_password,
)

from accounts.models import User
from accounts.validators import PASSWORD_MAX_LENGTH, USERNAME_MAX_LENGTH
from core.editing import EditForm
from core.forms import LineField
from core.models import Site
from hosting import pages
from hosting.moderation.forms import AS_TYPED, SPANS

MOST_BACKUPS = 60


class Essentials(forms.Form):
    name = LineField(label="The site’s name", max_length=40)
    contact = LineField(
        label="How to reach you",
        max_length=200,
        required=False,
        help_text="Such as a name and an e-mail address. Anyone can read it.",
    )
    joining = forms.ChoiceField(
        label="Who may make an account", choices=Site.Joining.choices, widget=forms.RadioSelect
    )
    guests = forms.BooleanField(
        label="Let anyone play as a guest",
        required=False,
        help_text="With no account or invitation. For a private site, turn this off. "
        "Those who are guests already stay so.",
    )


class FirstStartForm(Essentials):
    username = forms.CharField(
        label="Your username", max_length=USERNAME_MAX_LENGTH, widget=forms.TextInput(AS_TYPED)
    )
    password = forms.CharField(
        label="Your password",
        max_length=PASSWORD_MAX_LENGTH,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    field_order = ["username", "password"]

    def __init__(self, *args: Any, has_account: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password"].help_text = " ".join(password_validators_help_texts())
        if has_account:
            del self.fields["username"], self.fields["password"]

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password


class SettingsForm(Essentials, EditForm):
    club_starters = forms.ChoiceField(label="Who may start a club", choices=Site.Starters.choices)
    tournament_starters = forms.ChoiceField(
        label="Who may schedule a tournament", choices=Site.Starters.choices
    )
    notice = LineField(
        label="A notice across the top",
        max_length=200,
        required=False,
        help_text="On every page, until you empty this box.",
    )
    backups_kept = forms.IntegerField(
        label="Daily backups to keep",
        min_value=0,
        max_value=MOST_BACKUPS,
        help_text="0 takes none.",
    )


class PageForm(EditForm):
    text = forms.CharField(
        max_length=pages.MAX_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 22}),
        help_text="Start a line with # and a space for a heading, or - and a space for a list. "
        "Empty the box to go back to the text that the site comes with.",
    )


class MailCheckForm(forms.Form):
    address = forms.EmailField(label="Send a test to", max_length=254)


class InvitationForm(forms.Form):
    note = LineField(label="Who it is for", max_length=60, help_text="Only staff see this.")
    people = forms.IntegerField(label="How many may use it", min_value=1, max_value=2000, initial=1)
    days = forms.TypedChoiceField(label="It lasts", choices=SPANS, coerce=int, initial=7)
