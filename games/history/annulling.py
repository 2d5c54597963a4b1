"""Taking rated games out of the ratings, which then read as if those games had never been."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from core import jobs
from games.models import Game, Rating, RatingChange, Seat
from games.services.results import Totals, lock
from games.services.table import GameTable

AT_ONCE = 500  # rows in a transaction, since on SQLite every move waits for it
LONGEST_ENDING = timedelta(minutes=10)  # from a game's last stamp to its commit
RATING_FIELDS = ("mu", "sigma", "games", "last_played_at")
CHANGE_FIELDS = ("before", "after", "provisional")


def games_of(user_id: int, since: datetime | None = None) -> list[str]:
    """Finished, and rated when they were played."""
    seats = Seat.objects.filter(user=user_id, finished_at__isnull=False)
    seats = seats.filter(finished_at__gte=since) if since else seats
    rated = seats.filter(Q(game__rated=True) | Q(game__annulled=True))
    return list(rated.values_list("game", flat=True))


def set_annulled(game_ids: Collection[str], annulled: bool) -> None:
    ordered = sorted(game_ids)
    for start in range(0, len(ordered), AT_ONCE):
        games = Game.objects.filter(pk__in=ordered[start : start + AT_ONCE])
        games.update(annulled=annulled, rated=not annulled)
    jobs.enqueue(rate_again, key="all")


@jobs.task(lease=timedelta(minutes=30))
def rate_again() -> None:
    """The long part only reads, as in `rebuild`."""
    books, annulled, begun = Totals(), annulled_ids(), timezone.now()
    counted = _rate(books, _rated_seats())
    with transaction.atomic():
        lock(User.objects.filter(guest=False))
        lately = _rated_seats().filter(finished_at__gt=begun - LONGEST_ENDING)
        missed = set(lately.values_list("game", flat=True)) - counted
        _rate(books, _rated_seats().filter(game__in=missed))
        _store_ratings(books.ratings)
    RatingChange.objects.filter(seat__game__annulled=True).delete()
    _store_history(books.changes)
    if annulled != annulled_ids():  # and another worker's run may have ended before this one
        jobs.enqueue(rate_again, key="all")


def annulled_ids() -> set[str]:
    return set(Game.objects.filter(annulled=True).values_list("pk", flat=True))


def _store_ratings(ratings: dict[int, Rating]) -> None:
    stored = set(Rating.objects.values_list("user", *RATING_FIELDS))
    for user_id in {user_id for user_id, *_ in stored} - ratings.keys():
        Rating.objects.filter(pk=user_id).delete()
    figures = attrgetter("user_id", *RATING_FIELDS)
    Totals(
        ratings={key: each for key, each in ratings.items() if figures(each) not in stored}
    ).save()


def _rated_seats() -> QuerySet[Seat]:
    seats = Seat.objects.filter(game__rated=True, finished_at__isnull=False)
    return seats.order_by("finished_at", "game", "number")


def _rate(books: Totals, seats: QuerySet[Seat]) -> set[str]:
    counted = set()
    for table in _tables(seats):
        books.rate_game(table)
        counted.add(table.game.pk)
    return counted


def _tables(seats: QuerySet[Seat]) -> Iterator[GameTable]:
    for game_id, group in groupby(
        seats.only("game", "user", "place", "finished_at"), attrgetter("game_id")
    ):
        own = list(group)
        yield GameTable(Game(pk=game_id, finished_at=own[0].finished_at), own)


def _store_history(changes: list[RatingChange]) -> None:
    stored = set(RatingChange.objects.values_list("seat", *CHANGE_FIELDS))
    new = [each for each in changes if attrgetter("seat_id", *CHANGE_FIELDS)(each) not in stored]
    for start in range(0, len(new), AT_ONCE):
        RatingChange.objects.bulk_create(
            new[start : start + AT_ONCE],
            update_conflicts=True,
            unique_fields=["seat"],
            update_fields=CHANGE_FIELDS,
        )
