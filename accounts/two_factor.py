"""Two-factor sign-in: allauth.mfa in the site's own words."""

from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base import forms as base_forms
from allauth.mfa.base import views as base_views
from allauth.mfa.models import Authenticator
from allauth.mfa.totp import forms as totp_forms
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.sessions import sign_out_everywhere

CODE_MAX_LENGTH = 20


def is_on(user: User) -> bool:
    return Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists()


def switch_off(user: User) -> bool:
    """Forget the app's key and the recovery codes. False if there were none."""
    removed, _ = Authenticator.objects.filter(user=user).delete()
    return bool(removed)


def sign_out_other_devices(
    request: HttpRequest, user: User, authenticator: Authenticator, **_: Any
) -> None:
    """They got in without a code, and may be why it is being switched on."""
    if authenticator.type == Authenticator.Type.TOTP:
        sign_out_everywhere(user, but=request.session.session_key)


class Adapter(DefaultMFAAdapter):
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": "That code is wrong, or has been used. Try the next one.",
    }

    def get_totp_label(self, user: User) -> str:
        return user.username


def _code_field(help_text: str = "") -> forms.CharField:
    return forms.CharField(
        max_length=CODE_MAX_LENGTH,
        help_text=help_text,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class AuthenticateForm(base_forms.AuthenticateForm):
    code = _code_field("No phone? A recovery code works here too.")


class ReauthenticateForm(base_forms.ReauthenticateForm):
    code = _code_field("No phone? A recovery code works here too.")


class ActivateForm(totp_forms.ActivateTOTPForm):
    code = _code_field()

    def __init__(self, **kwargs: Any) -> None:
        # allauth makes a new key for each unbound form, but a phone may reload the page while
        # its owner is away in the app, storing the old one.
        super().__init__(**{"data": {}, **kwargs})
        self.is_bound = "data" in kwargs

    @property
    def key_in_fours(self) -> str:
        return " ".join(self.secret[at : at + 4] for at in range(0, len(self.secret), 4))


@never_cache
def authenticate(request: HttpRequest) -> HttpResponse:
    """allauth takes a form with no code for a security key's, and this site has none."""
    if request.method == "POST" and "code" not in request.POST:
        return redirect("mfa_authenticate")
    return base_views.authenticate(request)
