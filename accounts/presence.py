"""Who is on the site just now. A page's socket renews it."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Presence, User

LASTS = timedelta(seconds=60)


def renew(user_ids: Collection[int]) -> None:
    now = timezone.now()
    Presence.objects.bulk_create(
        [Presence(user_id=user_id, seen_at=now) for user_id in sorted(user_ids)],
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["seen_at"],
    )


def here() -> QuerySet[User]:
    """Only those who choose to appear online, and whose profile is not private."""
    lately = timezone.now() - LASTS
    return User.objects.filter(
        is_active=True,
        presence__seen_at__gt=lately,
        profile__appear_online=True,
        profile__private=False,
    )
