"""What a draw remembers of the season so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

Seating = list[list[int]]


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
