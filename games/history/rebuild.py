"""Working out every stat and rating again from the finished games."""

from collections.abc import Callable

from django.db import transaction

from accounts.models import User
from core.refusal import Refusal
from games.history.annulling import annulled_ids
from games.models import Game, HeadToHead, Rating, RatingChange, Seat, SeatReview, Stats
from games.services.results import Totals, lock
from games.services.table import GameTable

BATCH = 500


def rebuild(progress: Callable[[int, int], None]) -> int:
    """Returns the number of games counted.

    The long part only reads. One transaction then adds the games that finished meanwhile and
    swaps the figures, so nobody sees half of them and an interruption changes nothing.
    """
    books, counted, annulled = Totals(), _finished(), annulled_ids()
    _count(books, counted, progress)
    with transaction.atomic():
        people, finished = lock(User.objects.all()), _finished()
        if set(counted) - set(finished) or {user_id for user_id, _ in books.tallies} - people:
            raise Refusal(
                "A game or an account was deleted meanwhile. Run this again.", "deleted_meanwhile"
            )
        if annulled != annulled_ids():
            raise Refusal("Games were annulled meanwhile. Run this again.", "annulled_meanwhile")
        known = set(counted)
        _count(books, [game_id for game_id in finished if game_id not in known], lambda *_: None)
        for model in (Stats, HeadToHead, Rating, RatingChange):
            model.objects.all().delete()
        books.save()
        SeatReview.objects.all().delete()
        Seat.objects.exclude(accuracy=None).update(accuracy=None)
    return len(finished)


def _finished() -> list[str]:
    games = Game.objects.filter(status=Game.Status.FINISHED).order_by("finished_at", "pk")
    return list(games.values_list("pk", flat=True))


def _count(books: Totals, game_ids: list[str], progress: Callable[[int, int], None]) -> None:
    for start in range(0, len(game_ids), BATCH):
        batch = game_ids[start : start + BATCH]
        games = Game.objects.filter(pk__in=batch).order_by("finished_at", "pk")
        for game in games.defer("snapshot").prefetch_related("seats"):
            books.count(GameTable(game, list(game.seats.all())))
        progress(start + len(batch), len(game_ids))
