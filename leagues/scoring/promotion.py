"""Who goes up and who goes down. A tie at the cut is never split by the order of names."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from leagues.scoring.standings import Row


class Tie(NamedTuple):
    rows: list[Row]
    places: int  # how many of them would move
    to: str
    up: bool


class Promotion(NamedTuple):
    divisions: dict[int, str]  # by member id
    rows: dict[int, Row]
    ties: list[Tie]


def promote(divisions: Sequence[tuple[str, list[Row]]], places: int) -> Promotion:
    """As many go down as come up, and nobody moves twice."""
    proposed = {row.member: name for name, rows in divisions for row in rows}
    ties: list[Tie] = []
    for (upper, above), (lower, below) in pairwise(divisions):
        staying = [row for row in reversed(above) if proposed[row.member] == upper]
        rising = [row for row in below if row.played and row.qualified]
        count = min(places, len(staying), len(rising))
        for rows, to, up in ((rising, upper, True), (staying, lower, False)):
            sure, level = _cut(rows, count)
            proposed |= {row.member: to for row in sure}
            if level:
                ties.append(Tie(level if up else level[::-1], count - len(sure), to, up))
    return Promotion(proposed, {row.member: row for _, rows in divisions for row in rows}, ties)


def _cut(rows: list[Row], count: int) -> tuple[list[Row], list[Row]]:
    """Those clearly among the first `count`, and those level across the line."""
    if not 0 < count < len(rows) or rows[count - 1].rank != (rank := rows[count].rank):
        return rows[:count], []
    sure = [row for row in rows[:count] if row.rank != rank]
    return sure, [row for row in rows if row.rank == rank]
