"""What a username and a password may be."""

from typing import Any

from django.contrib.auth.password_validation import CommonPasswordValidator
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator

USERNAME_MAX_LENGTH = 20
PASSWORD_MIN_LENGTH = 8
PASSWORD_MAX_LENGTH = 200

# ASCII only: a name is part of a link, and no two names may merely look alike.
username_validators = [
    RegexValidator(
        rf"\A[A-Za-z0-9][A-Za-z0-9_-]{{1,{USERNAME_MAX_LENGTH - 1}}}\Z",
        f"Use 2 to {USERNAME_MAX_LENGTH} letters (A to Z) or digits, with no spaces. "
        "You can join words with - or _.",
    )
]


class PasswordRules(CommonPasswordValidator):
    """Long enough and not an obvious guess; one complaint at a time, and no symbol rules."""

    def validate(self, password: str, user: Any = None) -> None:
        if len(password) < PASSWORD_MIN_LENGTH:
            raise ValidationError(
                f"That is too short: use {PASSWORD_MIN_LENGTH} or more characters."
            )
        if len(password) > PASSWORD_MAX_LENGTH:
            raise ValidationError(
                f"That is too long: use {PASSWORD_MAX_LENGTH} characters at most."
            )
        if user and password.lower() in {user.username.lower(), user.email.lower()}:
            raise ValidationError("Choose something other than your username or e-mail address.")
        super().validate(password, user)

    def get_error_message(self) -> str:
        return "That one is too easy to guess. Try two or three words together."

    def get_help_text(self) -> str:
        return f"{PASSWORD_MIN_LENGTH} or more characters. A few words work well."
