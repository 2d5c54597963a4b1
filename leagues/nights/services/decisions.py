"""What organisers have settled on purpose, so that no page warns of it or proposes the opposite.

It is kept among the facts of the step that settled it, and so goes when that step is undone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db.models import F, Q

from leagues.models import Attendance, Chair, Night, Step

Way = Attendance.Way


class OddSeat(NamedTuple):
    """Its holder is checked in as out, or for the other way of playing."""

    member: int
    game: int
    way: str
    table: int


def sitting_out(night: Night) -> set[tuple[int, int]]:
    """Members' ids, each with a game in which they are meant to have no seat."""
    return _settled(night, "sits_out")


def odd_seats(night: Night) -> set[OddSeat]:
    """Those that no organiser has meant."""
    meant = _settled(night, "keeps")
    return {seat for seat in _odd_seats(night) if seat[:3] not in meant}


@contextmanager
def noting_odd_seats(night: Night, facts: dict[str, Any]) -> Iterator[None]:
    """Those that a step makes are meant, as are those it leaves to someone who has gone."""
    before = _odd_seats(night)
    yield
    meant = [
        seat[:3]
        for seat in _odd_seats(night)
        if seat not in before or (seat.way == Way.ABSENT and seat.member == facts.get("gone"))
    ]
    if meant:
        facts["keeps"] = sorted(meant)


def _odd_seats(night: Night) -> set[OddSeat]:
    chairs = Chair.objects.filter(
        table__night=night, table__result=None, member__attendance__night=night
    ).annotate(way=F("member__attendance__checked_in"))
    odd = chairs.filter(
        Q(way=Way.ABSENT)
        | Q(way=Way.ROOM, table__online=True)
        | Q(way=Way.ONLINE, table__online=False)
    )
    return {
        OddSeat(*row) for row in odd.values_list("member", "table__game_number", "way", "table")
    }


def _settled(night: Night, fact: str) -> set[Any]:
    steps = Step.objects.filter(
        night_id=night.pk, backwards=False, undone_by=None, facts__has_key=fact
    )
    return {tuple(each) for facts in steps.values_list("facts", flat=True) for each in facts[fact]}
