"""What a place at a table is worth."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

# 12 × the share of opponents beaten, so the mean is 6 at every size and none is worth seeking.
WIN = 12
RUNG = re.compile(r"-?[0-9]{1,4}(\.[0-9]{1,2})?")  # a place's points, as a season stores them

# A season's own points for each place, by table size. A size left out gets the default.
Ladders = Mapping[int, tuple[Fraction, ...]]


def points_for(places: Sequence[int], ladders: Ladders) -> tuple[Fraction, ...]:
    """In the order of `places`. Tied players share their places' points equally."""
    return _points(tuple(places), ladders.get(len(places)))


@lru_cache(maxsize=4096)
def _points(places: tuple[int, ...], ladder: tuple[Fraction, ...] | None) -> tuple[Fraction, ...]:
    size = len(places)
    opponents = max(size - 1, 1)  # a group's game may have had one person, among bots
    rungs = ladder or tuple(Fraction(WIN * (size - 1 - at), opponents) for at in range(size))
    return tuple(
        sum(rungs[first - 1 : first - 1 + places.count(place)], Fraction()) / places.count(place)
        for place, first in zip(places, competition_ranks(places), strict=True)
    )


def competition_ranks(places: Sequence[int]) -> list[int]:
    """However ties were written: 1, 2, 2, 3 becomes 1, 2, 2, 4."""
    return [1 + sum(other < place for other in places) for place in places]


def show(points: Fraction) -> str:
    """At most two decimals, a half rounded up."""
    cents = (points.numerator * 200 + points.denominator) // (points.denominator * 2)
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole}.{part:02}".rstrip("0").rstrip(".")


def ladders_of(stored: Mapping[str, Sequence[str]]) -> Ladders:
    return {int(size): tuple(map(Fraction, rungs)) for size, rungs in stored.items()}
