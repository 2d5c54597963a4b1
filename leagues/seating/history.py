"""What a draw remembers of the season so far."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations

Seating = list[list[int]]
Teams = Sequence[Sequence[int]]  # each a list of players to be kept apart

APART = 10**12  # what two team-mates at a table cost a draw: more than all else together


def mates_among(players: Container[int], teams: Teams) -> Iterator[tuple[int, int]]:
    for team in teams:
        yield from combinations([each for each in team if each in players], 2)


class History:
    def __init__(self, table_size: int, tables: Iterable[Sequence[int]] = ()) -> None:
        self.table_size = table_size
        self.meetings: Counter[tuple[int, int]] = Counter()
        self.short_tables: Counter[int] = Counter()
        self.add(tables)

    def add(self, tables: Iterable[Sequence[int]]) -> None:
        for table in tables:
            self.meetings.update(combinations(sorted(table), 2))
            if len(table) < self.table_size:
                self.short_tables.update(table)

    def met(self, one: int, other: int) -> int:
        return self.meetings.get((one, other) if one < other else (other, one), 0)

    def repeats(self, seating: Seating) -> int:
        """How many pairs in this seating have met before."""
        return sum(self.met(*pair) > 0 for table in seating for pair in combinations(table, 2))
