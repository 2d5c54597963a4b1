"""How one night went: who scored most, who climbed, and who led afterwards."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property

from core.alphabet import alphabetical
from leagues.models import Night
from leagues.scoring.standings import Row
from leagues.standings.services.by_night import ByNight, Move

CLIMBERS = 3


class Summary:
    """What needs the whole season ranked is worked out only when it is asked for."""

    def __init__(self, progress: ByNight, night: Night) -> None:
        self.progress, self.night = progress, night
        self.scores = [score for score in progress.books.scores if score.night == night.pk]
        taken: dict[int, Fraction] = defaultdict(Fraction)
        for score in self.scores:
            taken[score.member] += score.points
        self.taken = dict(taken)
        self.most = max(taken.values(), default=Fraction())

    @property
    def best(self) -> list[str]:
        labels = self.progress.books.labels
        names = (labels[member] for member, points in self.taken.items() if points == self.most)
        return sorted(names, key=alphabetical)

    @cached_property
    def divisions(self) -> list[tuple[str, list[Move]]]:
        if not self.scores:
            return []
        return self.progress.moves(self.progress.nights.index(self.night) + 1)

    @property
    def climbers(self) -> list[Move]:
        risen = [move for _, moves in self.divisions for move in moves if move.climb > 0]
        return sorted(risen, key=lambda move: -move.climb)[:CLIMBERS]

    @property
    def leaders(self) -> list[tuple[str, list[Row]]]:
        return [
            (name, [move.row for move in moves if move.row.rank == 1])
            for name, moves in self.divisions
        ]
