"""Reviewing people's games in the background, once each."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from core import jobs
from games.history import reviews
from games.models import Seat
from games.services.table import GameTable

SEATS_A_JOB = 3  # so that no other job waits long
JUST_NOW = timedelta(minutes=1)


def after_a_game(table: GameTable, **_: Any) -> None:
    """A game that is dated in the past, as the demo's are, waits until someone asks."""
    ended = table.game.finished_at
    if ended and ended > timezone.now() - JUST_NOW:
        jobs.enqueue(review_game, game_id=table.game.id)


@jobs.task()
def review_game(game_id: str) -> None:
    reviews.with_accuracy(_unreviewed().filter(game=game_id))


def ask_for(user_id: int) -> int:
    """Have all their games reviewed. Returns how many are waiting."""
    return ask_about(user_id, None)


def ask_about(user_id: int, seat_ids: list[int] | None) -> int:
    waiting = _waiting(user_id, seat_ids).count()
    if waiting:
        key = f"{user_id}:{'all' if seat_ids is None else 'some'}"
        jobs.enqueue(catch_up, key=key, owner=user_id, user_id=user_id, seat_ids=seat_ids)
    return waiting


@jobs.task()
def catch_up(user_id: int, seat_ids: list[int] | None) -> None:
    reviews.with_accuracy(_waiting(user_id, seat_ids).order_by("-finished_at")[:SEATS_A_JOB])
    ask_about(user_id, seat_ids)


def _waiting(user_id: int, seat_ids: list[int] | None) -> QuerySet[Seat]:
    theirs = _unreviewed().filter(user=user_id)
    return theirs if seat_ids is None else theirs.filter(pk__in=seat_ids)


def _unreviewed() -> QuerySet[Seat]:
    return Seat.objects.filter(review=None, user__is_active=True, finished_at__isnull=False)
