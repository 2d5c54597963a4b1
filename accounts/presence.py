"""Who is on the site just now. A page's socket renews it."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Presence, User
from core import rows

LASTS = timedelta(seconds=60)


def renew(user_ids: Collection[int]) -> None:
    with transaction.atomic():  # which takes its turn behind moves
        rows.set_for_each(Presence, user_ids, seen_at=timezone.now())


def here() -> QuerySet[User]:
    """Only those who choose to appear online, and whose profile is not private."""
    lately = timezone.now() - LASTS
    return User.objects.filter(
        is_active=True,
        presence__seen_at__gt=lately,
        profile__appear_online=True,
        profile__private=False,
    )
