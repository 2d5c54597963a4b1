"""What a username may be."""

from django.core.validators import RegexValidator

USERNAME_MAX_LENGTH = 20

# ASCII only: a name is part of a link, and no two names may merely look alike.
username_validators = [
    RegexValidator(
        rf"\A[A-Za-z0-9][A-Za-z0-9_-]{{1,{USERNAME_MAX_LENGTH - 1}}}\Z",
        f"Use 2 to {USERNAME_MAX_LENGTH} letters (A to Z) or digits, with no spaces. "
        "You can join words with - or _.",
    )
]
