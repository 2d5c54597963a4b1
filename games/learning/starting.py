"""Sitting one person down against bots for a lesson."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from core import limits
from games.models import Game
from games.services import seating


def under_way(user: User, lesson: Game.Lesson) -> QuerySet[Game]:
    theirs = user.seats.filter(finished_at=None, resigned=False, lives__isnull=False)
    return Game.objects.filter(
        pk__in=theirs.values("game"), lesson=lesson, status=Game.Status.PLAYING
    )


def start(user: User, bots: Sequence[str], **options: Any) -> Game:
    limits.NEW_TABLES.count(user.pk)
    return seating.play_bots(user, bots, **options)
