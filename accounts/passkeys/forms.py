"""allauth checks what a browser signed. These forms word its refusals, and bound what it reads."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn import forms as allauth
from allauth.mfa.webauthn.internal import auth
from django import forms

from accounts import passkeys
from core.editing import EditForm

CREDENTIAL_MAX_LENGTH = 16_000
NOT_ADDED = "That passkey could not be added. Try again."
NOT_ACCEPTED = "That passkey didn’t work. It may have been removed. Try again, or use another way."
# What fido2 raises for something that is not in the shape of a credential.
MALFORMED = (
    AttributeError,
    LookupError,
    OverflowError,
    RecursionError,
    TypeError,
    ValueError,
    struct.error,
)


@contextmanager
def _refusing_with(sentence: str) -> Iterator[None]:
    try:
        yield
    except forms.ValidationError as error:
        if error.code == "too_many_login_attempts":
            raise
        raise forms.ValidationError(sentence) from None
    except MALFORMED:
        raise forms.ValidationError(sentence) from None


class CredentialField(forms.JSONField):
    widget = forms.HiddenInput

    def __init__(self, refusal: str) -> None:
        super().__init__()
        self.refusal = refusal

    def clean(self, value: str | None) -> Any:
        with _refusing_with(self.refusal):
            return super().clean(value if len(value or "") <= CREDENTIAL_MAX_LENGTH else None)


def _name_field(*, required: bool) -> forms.CharField:
    return forms.CharField(
        max_length=passkeys.NAME_MAX_LENGTH,
        required=required,
        help_text="To tell it from your others, such as “My phone”. Only you see it.",
    )


class AddForm(allauth.AddWebAuthnForm):
    name = _name_field(required=False)
    credential = CredentialField(NOT_ADDED)

    def clean(self) -> dict[str, Any]:
        with _refusing_with(NOT_ADDED):
            return super().clean()

    def save(self) -> None:
        """Not allauth's own flow, which would also issue recovery codes."""
        sent = dict(auth.parse_registration_response(self.cleaned_data["credential"]))
        checked = {part: sent[part] for part in ("id", "rawId", "response")}
        auth.WebAuthn.add(self.user, self.cleaned_data["name"], checked)


class RenameForm(EditForm):
    name = _name_field(required=True)


class SignInForm(allauth.LoginWebAuthnForm):
    credential = CredentialField(NOT_ACCEPTED)

    def clean_credential(self) -> Authenticator:
        with _refusing_with(NOT_ACCEPTED):
            return super().clean_credential()


class ConfirmForm(allauth.ReauthenticateWebAuthnForm):
    credential = CredentialField(NOT_ACCEPTED)

    def clean_credential(self) -> Authenticator:
        with _refusing_with(NOT_ACCEPTED):
            return super().clean_credential()
