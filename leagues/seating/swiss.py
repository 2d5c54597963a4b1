"""A Swiss round: tables of players who are near in points, the leaders' first."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from math import exp
from random import Random

from leagues.seating.history import APART, History, Seating, Teams, mates_among

# On a scale where sitting one table away from where your points put you costs 1.
REPEAT = 12
SHORT_TABLE = 6
HOT, COLD = 4.0, 0.05
REACH = 4  # tables, for one swap
STEPS_PER_PLAYER, MOST_STEPS = 1000, 100_000
LAYOUTS_TRIED = 20


def draw_swiss(
    points: Mapping[int, Fraction],
    sizes: Sequence[int],
    history: History,
    rng: Random,
    apart: Teams = (),
) -> Seating:
    """`points` is by player. Team-mates are parted first, and then those who have met."""
    order = sorted(rng.sample(list(points), len(points)), key=points.__getitem__, reverse=True)
    layouts = (_cut(order, rng.sample(sizes, len(sizes))) for _ in range(LAYOUTS_TRIED))
    tables = min(layouts, key=lambda each: _short_again(each, history))
    if len(tables) > 1:
        search = _Search(tables, _levels(order, points), history, apart)
        search.anneal(rng)
        search.part_team_mates()
    return [rng.sample(table, len(table)) for table in tables]


def _cut(order: list[int], sizes: list[int]) -> Seating:
    return [order[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]


def _short_again(tables: Seating, history: History) -> int:
    full = max(map(len, tables))
    return sum(history.short_tables[each] for at in tables if len(at) < full for each in at)


def _levels(order: list[int], points: Mapping[int, Fraction]) -> dict[int, float]:
    """Each one's position in the order. Those level on points share the middle of theirs."""
    levels: dict[int, float] = {}
    for _, group in groupby(order, points.__getitem__):
        level = list(group)
        levels |= dict.fromkeys(level, len(levels) + (len(level) - 1) / 2)
    return levels


class _Search:
    """Swaps players between the tables that it is given."""

    def __init__(
        self, tables: Seating, levels: dict[int, float], history: History, apart: Teams
    ) -> None:
        full = max(map(len, tables))
        ends = accumulate(map(len, tables))
        self.tables = tables
        self.level = {player: level / full for player, level in levels.items()}
        self.middle = [
            (end - (len(table) + 1) / 2) / full for table, end in zip(tables, ends, strict=True)
        ]
        self.short = [len(table) < full for table in tables]
        self.short_cost = {each: SHORT_TABLE * history.short_tables[each] for each in levels}
        self.pair: dict[int, defaultdict[int, int]] = {each: defaultdict(int) for each in levels}
        for (a, b), count in history.meetings.items():
            if a in levels and b in levels:
                self.pair[a][b] = self.pair[b][a] = REPEAT * count**2
        for a, b in mates_among(levels, apart):
            self.pair[a][b] = self.pair[b][a] = APART + self.pair[a][b]

    def change(self, here: int, i: int, there: int, j: int) -> float:
        a, b = self.tables[here][i], self.tables[there][j]
        with_a, with_b = self.pair[a], self.pair[b]
        change = (self.short[here] - self.short[there]) * (self.short_cost[b] - self.short_cost[a])
        change -= 2 * with_a.get(b, 0)
        for other in self.tables[here]:
            change += with_b.get(other, 0) - with_a.get(other, 0)
        for other in self.tables[there]:
            change += with_a.get(other, 0) - with_b.get(other, 0)
        gap = self.middle[here] - self.middle[there]
        return change + 2 * gap * (self.level[a] - self.level[b])

    def swap(self, here: int, i: int, there: int, j: int) -> None:
        self.tables[here][i], self.tables[there][j] = self.tables[there][j], self.tables[here][i]

    def anneal(self, rng: Random) -> None:
        """The work is a count of steps, so a slow machine draws just as well."""
        if not any(self.pair.values()):  # nobody has met, so the order of points is the draw
            return
        tables, random = self.tables, rng.random
        steps = min(MOST_STEPS, STEPS_PER_PLAYER * len(self.level))
        heat, cooling = HOT, (COLD / HOT) ** (1 / steps)
        reach = min(REACH, len(tables) - 1)
        for _ in range(steps):
            heat *= cooling
            here = int(random() * len(tables))
            there = (here + 1 + int(random() * reach)) % len(tables)
            i, j = int(random() * len(tables[here])), int(random() * len(tables[there]))
            change = self.change(here, i, there, j)
            if change <= 0 or random() < exp(-change / heat):
                self.swap(here, i, there, j)

    def part_team_mates(self) -> None:
        """However far one must move. While a team could be spread better, some swap does it."""
        chairs = [(at, i) for at, table in enumerate(self.tables) for i in range(len(table))]
        parted = True
        while parted:
            parted = False
            for here, i in chairs:
                costs = self.pair[self.tables[here][i]]
                if any(costs.get(other, 0) >= APART for other in self.tables[here]):
                    change, chair = min(
                        (self.change(here, i, *each), each) for each in chairs if each[0] != here
                    )
                    if change < -APART / 2:
                        self.swap(here, i, *chair)
                        parted = True
