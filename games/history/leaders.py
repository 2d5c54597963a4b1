"""Who is on the leaderboard."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Rating
from games.stats.rating import CERTAIN_ENOUGH, LISTED_FROM

ACTIVE_DAYS = 60


def leaders() -> QuerySet[Rating]:
    listed = Rating.objects.filter(
        games__gte=LISTED_FROM,
        last_played_at__gte=timezone.now() - timedelta(days=ACTIVE_DAYS),
        user__is_active=True,
        user__profile__private=False,
    )
    # A few lucky games can give any rating, so the provisional come after the established.
    ranked = listed.alias(unsure=Q(sigma__gt=CERTAIN_ENOUGH)).order_by("unsure", "-mu", "pk")
    return ranked.select_related("user")
