"""The season night by night: how the standings stood, who has moved, and the leaders' totals."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from leagues.models import Night, Season
from leagues.scoring.standings import Row, totals
from leagues.standings.services.standings import Books, books_of


class Move(NamedTuple):
    row: Row
    was: Row | None  # None for a newcomer

    @property
    def climb(self) -> int:
        return self.was.rank - self.row.rank if self.was else 0

    @property
    def steps(self) -> int:
        return abs(self.climb)


class ByNight:
    def __init__(self, season: Season) -> None:
        self.season, self.books = season, books_of(season)
        scored = {score.night for score in self.books.scores}
        self.nights: list[Night] = [night for night in season.nights.all() if night.pk in scored]
        self.adjustments = list(season.adjustments.all())

    def after(self, count: int) -> Books:
        """The books after so many nights, with the adjustments made before the next began."""
        if count >= len(self.nights):
            return self.books
        past = {night.pk for night in self.nights[:count]}
        scores = [score for score in self.books.scores if score.night in past]
        return self.books._replace(scores=scores, adjustments=self._adjusted(count))

    def moves(self, count: int) -> list[tuple[str, list[Move]]]:
        """Each division after so many nights, against the night before."""
        before = rows_of(self.after(count - 1)) if count > 1 else {}
        return [
            (name, [Move(row, before.get(row.member)) for row in rows])
            for name, rows in self.after(count).divisions()
        ]

    def running_totals(self, rows: Sequence[Row]) -> list[tuple[str, list[Fraction]]]:
        """Each row's points as they stood after every night."""
        names = {row.member: row.name for row in rows}
        by_night = defaultdict(list)
        for row in rows:
            for score in row.scores:
                by_night[score.night].append(score)
        scores, steps = [], []
        for count, night in enumerate(self.nights, 1):
            scores += by_night[night.pk]
            steps.append(totals(names, scores, self._adjusted(count), self.season.system))
        return [(row.name, [step[row.member].points for step in steps]) for row in rows]

    def _adjusted(self, count: int) -> dict[int, Fraction]:
        if count >= len(self.nights):
            return self.books.adjustments
        adjusted: dict[int, Fraction] = defaultdict(Fraction)
        for adjustment in self.adjustments:
            if adjustment.entered_at < self.nights[count].starts_at:
                adjusted[adjustment.member_id] += Fraction(adjustment.points)
        return adjusted


def rows_of(books: Books) -> dict[int, Row]:
    return {row.member: row for division in books.divisions() for row in division.rows}


def who_moves(before: Books, after: Books) -> list[tuple[Row | None, Row | None]]:
    """Old and new rows whose rank or points differ. None is being out of the standings."""
    old, new = rows_of(before), rows_of(after)
    pairs = [(old.get(member), new.get(member)) for member in new | old]
    return [
        (was, now)
        for was, now in pairs
        if not was or not now or (was.rank, was.points) != (now.rank, now.points)
    ]
