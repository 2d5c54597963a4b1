"""Two-factor sign-in: allauth.mfa in the site's own words."""

from itertools import count
from typing import Any

from allauth.mfa import stages
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base import forms as base_forms
from allauth.mfa.base import views as base_views
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes import forms as recovery_forms
from allauth.mfa.totp import forms as totp_forms
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.sessions import sign_out_everywhere
from core import site

CODE_MAX_LENGTH = 20


def is_on(user: User) -> bool:
    return Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists()


def switch_off(user: User) -> bool:
    """Forget the app's key and the recovery codes. False if there were none. Passkeys stay."""
    factors = Authenticator.objects.filter(user=user).exclude(type=Authenticator.Type.WEBAUTHN)
    removed, _ = factors.delete()
    return bool(removed)


def drop_recovery_codes(user: User, authenticator: Authenticator, **_: Any) -> None:
    """allauth would keep them after the app has gone, for the sake of a passkey."""
    if authenticator.type == Authenticator.Type.TOTP:
        switch_off(user)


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

    def get_totp_issuer(self) -> str:
        if not site.current().named:
            return str(super().get_totp_issuer())
        return site.current().name.replace(":", " ")  # an app reads a colon as the name's end

    def get_totp_label(self, user: User) -> str:
        return user.username

    def is_mfa_enabled(self, user: User, types: list[str] | None = None) -> bool:
        """Only the app switches it on. A passkey would lock its owner out of other devices."""
        if types is None or Authenticator.Type.TOTP in types:
            types = [Authenticator.Type.TOTP]
        return bool(super().is_mfa_enabled(user, types))

    def generate_authenticator_name(self, user: User, kind: str) -> str:
        taken = {str(passkey) for passkey in Authenticator.objects.filter(user=user, type=kind)}
        return next(name for number in count(1) if (name := f"Passkey {number}") not in taken)

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": self.get_totp_issuer()}

    def get_public_key_credential_user_entity(self, user: User) -> dict[str, Any]:
        return {**super().get_public_key_credential_user_entity(user), "name": user.username}


class Stage(stages.AuthenticateStage):
    """Asks for the app's code however the sign-in began. allauth's own lets a passkey by."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        return redirect(self.urlname) if is_on(self.login.user) else None, True

    def is_resumable(self, request: HttpRequest) -> bool:
        return is_on(self.login.user)  # staff may have switched it off meanwhile


def code_field(help_text: str = "") -> forms.CharField:
    return forms.CharField(
        max_length=CODE_MAX_LENGTH,
        help_text=help_text,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class AuthenticateForm(base_forms.AuthenticateForm):
    code = code_field("No phone? A recovery code works here too.")


class ReauthenticateForm(base_forms.ReauthenticateForm):
    code = code_field("No phone? A recovery code works here too.")


class ActivateForm(totp_forms.ActivateTOTPForm):
    code = code_field()

    def __init__(self, **kwargs: Any) -> None:
        # allauth makes a new key for each unbound form, but a phone may reload the page while
        # its owner is away in the app, storing the old one.
        super().__init__(**{"data": {}, **kwargs})
        self.is_bound = "data" in kwargs

    @property
    def key_in_fours(self) -> str:
        return " ".join(self.secret[at : at + 4] for at in range(0, len(self.secret), 4))


class NewRecoveryCodesForm(recovery_forms.GenerateRecoveryCodesForm):
    def clean(self) -> dict[str, Any]:
        if not is_on(self.user):  # allauth would take a passkey as reason enough
            raise Adapter().validation_error("cannot_generate_recovery_codes")
        return self.cleaned_data


@never_cache
def authenticate(request: HttpRequest) -> HttpResponse:
    """allauth takes a form with no code for a security key's, which is no second factor here."""
    if request.method == "POST" and "code" not in request.POST:
        return redirect("mfa_authenticate")
    return base_views.authenticate(request)
