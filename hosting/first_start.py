"""The link that makes a site's first administrator. Whoever can read `serve`'s output may."""

from datetime import timedelta
from typing import Any

from django.core import signing
from django.db import transaction
from django.urls import reverse

from accounts.models import User
from core import site
from core.refusal import Refusal

LASTS = timedelta(days=1)
_links = signing.TimestampSigner(salt="hosting.first_start")


def needed() -> bool:
    return not User.objects.filter(is_superuser=True, is_active=True).exists()


def link() -> str:
    """A path. Every link made so far ends when one of them is used."""
    return reverse("host_claim", args=[_links.sign(str(site.stored().claims))])


def works(key: str) -> bool:
    try:
        return _links.unsign(key, max_age=LASTS) == str(site.stored().claims) and needed()
    except signing.BadSignature:
        return False


@transaction.atomic
def claim(key: str, user: User, **choices: Any) -> None:
    claims = site.locked().claims
    if not works(key):
        raise Refusal("This link has just been used.", "link_used")
    User.objects.filter(pk=user.pk).update(is_staff=True, is_superuser=True)
    site.change(claims=claims + 1, **choices)
