"""Annealing over swaps. The work is a count of steps, so a slow machine draws just as well."""

from collections.abc import Sequence
from math import exp
from random import Random

from leagues.seating.history import History, Seating

STEPS_PER_PLAYER = 16_000
MOST_STEPS = 400_000
HOT, COLD = 0.35, 0.1  # on a scale where one pair meeting a second time costs 1
SHORT_TABLE = 2


def search(players: Sequence[int], sizes: Sequence[int], history: History, rng: Random) -> Seating:
    order = rng.sample(players, len(players))
    indices = iter(range(len(order)))
    tables = [[next(indices) for _ in range(size)] for size in sizes]
    if len(tables) > 1:
        short = [size < max(sizes) for size in sizes]
        costs = _pair_costs(order, history), _short_costs(order, history)
        tables = _anneal(tables, short, *costs, rng)
    return [[order[index] for index in table] for table in tables]


def _pair_costs(players: Sequence[int], history: History) -> list[list[int]]:
    """Cubed, so that one third meeting is worse than several second ones."""
    met = [[history.met(one, other) for other in players] for one in players]
    least = min(min(row[:index]) for index, row in enumerate(met) if index)
    return [[max(0, count - least) ** 3 for count in row] for row in met]


def _short_costs(players: Sequence[int], history: History) -> list[int]:
    counts = [history.short_tables[player] for player in players]
    least = min(counts)
    return [SHORT_TABLE * (count - least) for count in counts]


def _anneal(
    tables: Seating, short: list[bool], pair: list[list[int]], short_cost: list[int], rng: Random
) -> Seating:
    chairs = [(number, at) for number, table in enumerate(tables) for at in range(len(table))]
    count, random = len(chairs), rng.random
    cost = sum(pair[a][b] for table in tables for a in table for b in table if a < b)
    cost += sum(short_cost[tables[number][at]] for number, at in chairs if short[number])
    best, lowest = [table[:] for table in tables], cost
    steps = min(MOST_STEPS, STEPS_PER_PLAYER * count)
    heat = max(HOT, cost / count / 2)
    cooling = (COLD / heat) ** (1 / steps)
    for _ in range(steps):
        if not lowest:
            break
        heat *= cooling
        here, i = chairs[int(random() * count)]
        there, j = chairs[int(random() * count)]
        if here == there:
            continue
        a, b = tables[here][i], tables[there][j]
        with_a, with_b = pair[a], pair[b]
        change = (short[here] - short[there]) * (short_cost[b] - short_cost[a]) - 2 * with_a[b]
        for other in tables[here]:
            change += with_b[other] - with_a[other]
        for other in tables[there]:
            change += with_a[other] - with_b[other]
        if change <= 0 or random() < exp(-change / heat):
            tables[here][i], tables[there][j] = b, a
            cost += change
            if cost < lowest:
                best, lowest = [table[:] for table in tables], cost
    return best
