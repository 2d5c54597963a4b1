"""A table of standings, always computed afresh from results."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from core.alphabet import alphabetical

TIE_BREAKS = {
    "wins": "games won",
    "mean": "mean points",
    "head_to_head": "head-to-head",
    "opponents": "opponents’ mean points",
}
DEFAULT_TIE_BREAKS = ("wins", "mean")


class Score(NamedTuple):
    """One member's part in one game."""

    member: int
    night: int
    table: int
    points: Fraction  # with those for turning up, if it is their first place of the night
    place: int | None  # None from a grid of points


class System(NamedTuple):
    best: int | None = None
    minimum_games: int = 0
    tie_breaks: Sequence[str] = DEFAULT_TIE_BREAKS
    turning_up: Fraction = Fraction()  # as the scores hold it, and outside the best N


@dataclass(slots=True)
class Row:
    member: int
    name: str
    scores: list[Score] = field(default_factory=list)  # in the order given
    dropped: set[int] = field(default_factory=set)  # tables whose scores are outside the best N
    adjustment: Fraction = Fraction()
    points: Fraction = Fraction()
    mean: Fraction = Fraction()  # of all games played, without turning up
    wins: int = 0
    qualified: bool = True  # has played the minimum; those who have not come after all who have
    rank: int = 0
    sharing: Sequence[int] = ()  # the members who have this rank, this one included
    decided_by: str = ""  # the tie-break that placed this row, if one did
    figures: Mapping[int, Fraction | int] = field(default_factory=dict)  # its worth, by member

    @property
    def played(self) -> int:
        return len(self.scores)


def arrivals(scores: Sequence[Score]) -> Iterable[int]:
    """The index of each member's first game of each night. A grid's points are already whole."""
    firsts: dict[tuple[int, int], int] = {}
    for at, score in enumerate(scores):
        if score.place:
            firsts.setdefault((score.member, score.night), at)
    return firsts.values()


def with_turning_up(scores: Sequence[Score], points: Fraction) -> list[Score]:
    """Added once a night. A negative amount takes it out again."""
    changed = list(scores)
    # By ratio, which is far quicker to look up than a fraction is to add or to hash.
    plus = cache(lambda ratio: Fraction(*ratio) + points)
    for at in arrivals(scores) if points else ():
        member, night, table, worth, place = scores[at]
        changed[at] = Score(member, night, table, plus(worth.as_integer_ratio()), place)
    return changed


def standings(
    names: Mapping[int, str],
    scores: Sequence[Score],
    adjustments: Mapping[int, Fraction],
    system: System,
) -> list[Row]:
    """A row for everyone in `names`, best first."""
    return ranked(totals(names, scores, adjustments, system), names, system)


def totals(
    names: Mapping[int, str],
    scores: Sequence[Score],
    adjustments: Mapping[int, Fraction],
    system: System,
) -> dict[int, Row]:
    """Rows by member, not yet ranked."""
    rows = {member: Row(member, name) for member, name in names.items()}
    for score in scores:
        rows[score.member].scores.append(score)
    for row in rows.values():
        _total(row, adjustments.get(row.member, Fraction()), system)
    return rows


def ranked(rows: Mapping[int, Row], among: Iterable[int], system: System) -> list[Row]:
    """Those of a division, say. Opponents from outside it still count in a tie-break."""
    by_name = sorted(among, key=lambda member: (alphabetical(rows[member].name), member))
    ties = _TieBreaks(rows)
    table: list[Row] = []
    for level in _groups(
        [rows[member] for member in by_name], lambda row: (row.qualified, row.points)
    ):
        for sharing in ties.split(level, system.tie_breaks):
            members = [row.member for row in sharing]
            for row in sharing:
                row.rank, row.sharing = len(table) + 1, members
            table += sharing
    return table


def _total(row: Row, adjustment: Fraction, system: System) -> None:
    # Whole numbers over one denominator: as exact as adding fractions, and many times quicker.
    ratios = [score.points.as_integer_ratio() for score in row.scores]
    unit = math.lcm(system.turning_up.denominator, *{denominator for _, denominator in ratios})
    units = [numerator * unit // denominator for numerator, denominator in ratios]
    turned_up = 0
    if once := system.turning_up.numerator * unit // system.turning_up.denominator:
        for at in arrivals(row.scores):
            units[at] -= once
            turned_up += once
    order = sorted(range(row.played), key=units.__getitem__, reverse=True)
    counted = system.best or row.played
    row.dropped = {row.scores[at].table for at in order[counted:]}
    row.adjustment = adjustment
    row.points = Fraction(sum(units[at] for at in order[:counted]) + turned_up, unit) + adjustment
    row.mean = Fraction(sum(units), unit * max(1, row.played))
    row.wins = sum(score.place == 1 for score in row.scores)
    row.qualified = row.played >= system.minimum_games


def _groups(rows: list[Row], key: Callable[[Row], tuple[Fraction | int, ...]]) -> list[list[Row]]:
    """Best first, keeping the order within each group."""
    return [list(group) for _, group in groupby(sorted(rows, key=key, reverse=True), key)]


class _TieBreaks:
    def __init__(self, rows: Mapping[int, Row]) -> None:
        self.rows = rows

    @cached_property
    def tables(self) -> dict[int, list[Score]]:
        tables: dict[int, list[Score]] = {}
        for row in self.rows.values():
            for score in row.scores:
                if score.place is not None:
                    tables.setdefault(score.table, []).append(score)
        return tables

    def split(self, tied: list[Row], tie_breaks: Sequence[str]) -> list[list[Row]]:
        """Each tie-break sees only those whom the ones before it left level."""
        if len(tied) == 1 or not tie_breaks:
            return [tied]
        members = {row.member for row in tied}
        worth = {row.member: self._worth(tie_breaks[0], row, members) for row in tied}
        groups = _groups(tied, lambda row: (worth[row.member],))
        if len(groups) > 1:
            for row in tied:
                row.decided_by, row.figures = tie_breaks[0], worth
        return [part for group in groups for part in self.split(group, tie_breaks[1:])]

    def _worth(self, tie_break: str, row: Row, tied: set[int]) -> Fraction | int:
        if tie_break == "wins":
            return row.wins
        if tie_break == "mean":
            return row.mean
        met = [
            (own.place or 0, other)
            for own in row.scores
            for other in self.tables.get(own.table, ())
            if other.member != row.member
        ]
        if tie_break == "head_to_head":
            gaps = [(other.place or 0) - place for place, other in met if other.member in tied]
            return sum((gap > 0) - (gap < 0) for gap in gaps)
        means = (self.rows[other.member].mean for _, other in met)
        return sum(means, Fraction()) / max(1, len(met))
