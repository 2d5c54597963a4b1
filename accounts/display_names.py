"""What a person may be called at the table."""

import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError

from accounts.models import DELETED_NAME, User

# Unicode counts these as printable, yet they show as nothing.
BLANKS = frozenset("\u034f\u115f\u1160\u2800\u3164\uffa0")
LOOK_ALIKE_ALPHABETS = {"LATIN", "CYRILLIC", "GREEK"}
# Persian, Sinhala and the Indian scripts spell with the two joiners.
JOINERS = re.compile(r"(?<=[\u0600-\u0dff])[\u200c\u200d]")


def clean_display_name(typed: str, user: User) -> str:
    """The name tidied, or a ValidationError. Empty means the username."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name:
        return ""
    visible = JOINERS.sub("", name)
    plain = unicodedata.normalize("NFKC", visible).casefold()
    words = re.findall(r"[^\W_]+", plain)
    if not visible.isprintable() or BLANKS & set(name) or not words:
        raise ValidationError("Use visible characters only, with at least one letter or digit.")
    if any(map(_mixes_alphabets, words)):
        raise ValidationError("Keep to one alphabet within each word.")
    if "bot" in words:
        raise ValidationError("That would look like one of the bots. Try another.")
    if re.search(r"\(\W*guest\W*\)", plain):
        raise ValidationError("The site adds “(guest)” to guests’ names. Leave it out.")
    if " ".join(words) in (DELETED_NAME.lower(), *settings.ACCOUNT_USERNAME_BLACKLIST):
        raise ValidationError("That name is reserved. Try another.")
    others = User.objects.exclude(pk=user.pk)
    if any(others.filter(username__iexact=form).exists() for form in {plain, "".join(words)}):
        raise ValidationError("That is someone else’s username. Try adding an initial.")
    return name


def _mixes_alphabets(word: str) -> bool:
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
    return len(alphabets & LOOK_ALIKE_ALPHABETS) > 1
