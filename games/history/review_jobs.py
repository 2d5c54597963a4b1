"""Reviewing people's games in the background, once each."""

from collections.abc import Iterable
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
        jobs.enqueue(review_game, key=table.game.id, game_id=table.game.id)


@jobs.task()
def review_game(game_id: str) -> None:
    reviews.keep(_unreviewed().filter(game=game_id).prefetch_related("game"))


def ask_about(seats: Iterable[Seat]) -> int:
    """Have these reviewed, if they have not been. Returns how many are waiting."""
    waiting = _unreviewed().filter(pk__in=[seat.pk for seat in seats])
    games = list(waiting.values_list("game", flat=True))
    for game_id in set(games) - jobs.keys_waiting(review_game, games):
        jobs.enqueue(review_game, key=game_id, game_id=game_id)
    return len(games)


def ask_for(user_id: int) -> int:
    """The same for all of a person's games, the latest first."""
    waiting = _unreviewed().filter(user=user_id).count()
    if waiting and not jobs.keys_waiting(catch_up, [str(user_id)]):
        jobs.enqueue(catch_up, key=str(user_id), owner=user_id, user_id=user_id)
    return waiting


@jobs.task()
def catch_up(user_id: int) -> None:
    reviews.keep(_unreviewed().filter(user=user_id).order_by("-finished_at")[:SEATS_A_JOB])
    ask_for(user_id)


def _unreviewed() -> QuerySet[Seat]:
    return Seat.objects.filter(review=None, user__is_active=True, finished_at__isnull=False)
