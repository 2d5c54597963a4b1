"""allauth's forms in the site's own words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email
from django import forms
from django.contrib.auth.password_validation import password_validators_help_texts
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts import addresses, passkeys
from accounts.validators import USERNAME_MAX_LENGTH
from core import mail

# Phones would otherwise capitalise a name, or correct it to a word.
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
NEW_PASSWORD_LABELS = {"password1": "New password", "password2": "New password again"}


class Worded(forms.Form):
    labels: dict[str, str] = {}
    hints: dict[str, str] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hints = {"password1": " ".join(password_validators_help_texts()), **self.hints}
        for name, label in self.labels.items():
            field = self.fields[name]
            field.label = label
            field.help_text = hints.get(name, "")
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(AS_TYPED)


class SignupForm(Worded, allauth.SignupForm):
    labels = {"username": "Username", "password1": "Password", "email": "E-mail (optional)"}
    hints = {
        "username": f"Your name at the table: up to {USERNAME_MAX_LENGTH} letters or digits.",
        "email": "Once confirmed, it lets you reset a forgotten password.",
    }
    field_order = list(labels)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A taken username should not cost the password too.
        self.fields["password1"].widget.render_value = True
        if mail.only_printed():
            self.fields["email"].help_text = "This site sends no e-mail, so you can skip this."


class LoginForm(Worded, allauth.LoginForm):
    labels = {"login": "Username or e-mail", "password": "Password"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs["autocomplete"] = "username"


class AddEmailForm(Worded, allauth.AddEmailForm):
    labels = {"email": "New address"}


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):
    labels = {"oldpassword": "Current password", **NEW_PASSWORD_LABELS}


class ReauthenticateForm(Worded, allauth.ReauthenticateForm):
    labels = {"password": "Your password"}


class ResetPasswordForm(Worded, allauth.ResetPasswordForm):
    labels = {"email": "E-mail"}

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """Every address gets one message, so only its reader learns how things stand."""
        email: str = self.cleaned_data["email"]
        owner = addresses.confirmed_by(email)
        if owner and not owner.is_active:
            get_adapter().send_mail("account/email/suspended", email, {"user": owner})
        elif not owner and (givers := filter_users_by_email(email)):
            email_url = request.build_absolute_uri(reverse("account_email"))
            # The message never names `user`, whose deletion drops it.
            context = {"user": givers[0], "email_url": email_url}
            get_adapter().send_mail("account/email/unconfirmed", email, context)
        else:
            self.users = [owner] if owner else []
            super().save(request, **kwargs)
        return email


class ResetPasswordKeyForm(Worded, allauth.ResetPasswordKeyForm):
    labels = NEW_PASSWORD_LABELS
    keep_passkeys = forms.BooleanField(label="Keep my passkeys", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = [f"“{passkey}”" for passkey in passkeys.of(self.user)] if self.user else []
        if names:
            self.fields["keep_passkeys"].help_text = format_html(
                "Tick this if you added them all yourself: {}. Otherwise they are removed.",
                ", ".join(names),
            )
        else:
            del self.fields["keep_passkeys"]

    def save(self) -> None:
        """Whoever knew the old password may have added a passkey, to keep a way in."""
        super().save()
        if not self.cleaned_data.get("keep_passkeys"):
            passkeys.of(self.user).delete()


class NewPasswordForm(Worded, allauth.SetPasswordForm):
    labels = NEW_PASSWORD_LABELS
