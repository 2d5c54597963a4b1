"""Who sits with whom. It has no clock and no database."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from games.engine.rules import MIN_SEATS

FULL = 4
NEAR = 200  # rating points from the highest at a table to the lowest
PATIENCE = 10  # seconds of waiting for nearer ratings, or for more people


class Seeker(NamedTuple):
    user_id: int
    rating: int
    waited: float  # seconds


Party = tuple[Seeker, ...]


def parties(seekers: Collection[Seeker], apart: Collection[frozenset[int]]) -> Iterator[Party]:
    """Full tables and then short ones, each built round whoever has waited longest.

    `apart` holds the pairs of ids that must not meet.
    """
    left = sorted(seekers, key=lambda seeker: (-seeker.waited, seeker.user_id))
    for ready in _worth_a_full_table, _no_more_are_coming:
        for first in left.copy():
            if first in left and ready(party := _nearest(first, left, apart)):
                left = [seeker for seeker in left if seeker not in party]
                yield party


def _nearest(first: Seeker, others: list[Seeker], apart: Collection[frozenset[int]]) -> Party:
    party = [first]
    for other in sorted(others, key=lambda seeker: abs(seeker.rating - first.rating)):
        pairs = (frozenset((other.user_id, seated.user_id)) for seated in party)
        if other != first and not any(pair in apart for pair in pairs):
            party.append(other)
        if len(party) == FULL:
            break
    return tuple(party)


def _worth_a_full_table(party: Party) -> bool:
    ratings = [seeker.rating for seeker in party]
    near = max(ratings) - min(ratings) <= NEAR
    return len(party) == FULL and (near or party[0].waited >= PATIENCE)


def _no_more_are_coming(party: Party) -> bool:
    return len(party) >= MIN_SEATS and all(seeker.waited >= PATIENCE for seeker in party)
