"""People who play rated games mostly with each other. Many are only friends."""

from collections import Counter
from datetime import timedelta
from itertools import combinations, groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.models import Seat

DAYS, LEAST_GAMES, MOST_SHOWN = 90, 10, 50


class Side(NamedTuple):
    user: User
    games: int  # rated, with anyone
    ahead: int  # of the other


class Pair(NamedTuple):
    together: int
    sides: list[Side]


def suspicious() -> list[Pair]:
    """Over half of one's rated games were with the other. The most one-sided come first."""
    since = timezone.now() - timedelta(days=DAYS)
    seats = Seat.objects.filter(game__rated=True, finished_at__gt=since, user__isnull=False)
    games: Counter[int] = Counter()
    together: Counter[tuple[int, int]] = Counter()
    ahead: Counter[tuple[int, int]] = Counter()
    rows = seats.order_by("game", "user").values_list("game", "user", "place")
    for _, table in groupby(rows.iterator(), itemgetter(0)):
        places = {user: place or 0 for _, user, place in table}
        games.update(places.keys())
        for one, other in combinations(places, 2):
            together[one, other] += 1
            ahead[one, other] += places[one] < places[other]
            ahead[other, one] += places[other] < places[one]
    found = [
        pair
        for pair, count in together.items()
        if count >= LEAST_GAMES and 2 * count > min(games[each] for each in pair)
    ]
    found.sort(key=lambda pair: -abs(ahead[pair] - ahead[pair[::-1]]))
    people = User.objects.in_bulk({each for pair in found[:MOST_SHOWN] for each in pair})
    return [
        Pair(
            together[pair], [Side(people[a], games[a], ahead[a, b]) for a, b in (pair, pair[::-1])]
        )
        for pair in found[:MOST_SHOWN]
    ]
