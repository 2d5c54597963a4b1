"""One game's tables: from a perfect schedule if there is one, or else by a search."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb, exp
from random import Random

from leagues.seating.history import APART, History, Seating, Teams, mates_among
from leagues.seating.perfect import schedule
from leagues.seating.sizes import table_sizes

STEPS_PER_PLAYER = 16_000
MOST_STEPS = 400_000
HOT, COLD = 0.35, 0.1  # on a scale where one pair meeting a second time costs 1
SHORT_TABLE = 2
PairCosts = list[defaultdict[int, int]]


def draw(players: Sequence[int], history: History, rng: Random, apart: Teams = ()) -> Seating:
    """Follow the perfect schedule while it has a game of all new pairs; otherwise search."""
    fresh = [game for game in schedule(players, history.table_size) if not history.repeats(game)]
    fresh = [game for game in fresh if not any(any(mates_among(at, apart)) for at in game)]
    if fresh:
        tables = rng.choice(fresh)
        return [rng.sample(table, len(table)) for table in rng.sample(tables, len(tables))]
    sizes = table_sizes(len(players), history.table_size)
    return search(players, sizes, history, rng, apart) if sizes else []


def search(
    players: Sequence[int], sizes: Sequence[int], history: History, rng: Random, apart: Teams = ()
) -> Seating:
    """Annealing over swaps. The work is a count of steps, so a slow machine draws just as well."""
    order = rng.sample(players, len(players))
    indices = iter(range(len(order)))
    tables = [[next(indices) for _ in range(size)] for size in sizes]
    if apart:  # Dealt round team by team, they start as far apart as they can be, and stay so.
        team = {player: at for at, mates in enumerate(apart) for player in mates}
        order.sort(key=lambda player: team.get(player, -1))
        tables = [list(range(at, len(order), len(sizes))) for at in range(len(sizes))]
    if len(tables) > 1:
        short = [size < max(sizes) for size in sizes]
        costs = _pair_costs(order, history, apart), _short_costs(order, history)
        tables = _anneal(tables, short, *costs, rng)
    return [[order[index] for index in table] for table in tables]


def _pair_costs(players: Sequence[int], history: History, apart: Teams) -> PairCosts:
    """Cubed, so that one third meeting is worse than several second ones.

    Only pairs who have met are looked at, since in a large club nearly all have not.
    """
    index = {player: at for at, player in enumerate(players)}
    met = [
        (index[one], index[other], count)
        for (one, other), count in history.meetings.items()
        if one in index and other in index
    ]
    least = min(count for _, _, count in met) if len(met) == comb(len(players), 2) else 0
    costs: PairCosts = [defaultdict(int) for _ in players]
    for a, b, count in met:
        costs[a][b] = costs[b][a] = (count - least) ** 3
    for one, other in mates_among(index, apart):
        a, b = index[one], index[other]
        costs[a][b] = costs[b][a] = APART + costs[a][b]
    return costs


def _short_costs(players: Sequence[int], history: History) -> list[int]:
    counts = [history.short_tables[player] for player in players]
    least = min(counts)
    return [SHORT_TABLE * (count - least) for count in counts]


def _anneal(
    tables: Seating, short: list[bool], pair: PairCosts, short_cost: list[int], rng: Random
) -> Seating:
    chairs = [(number, at) for number, table in enumerate(tables) for at in range(len(table))]
    count, random = len(chairs), rng.random
    cost = sum(pair[a][b] for table in tables for a in table for b in table if a < b)
    cost += sum(short_cost[tables[number][at]] for number, at in chairs if short[number])
    best, lowest = [table[:] for table in tables], cost
    steps = min(MOST_STEPS, STEPS_PER_PLAYER * count)
    heat = max(HOT, cost % APART / count / 2)
    cooling = (COLD / heat) ** (1 / steps)
    for _ in range(steps):
        if not lowest % APART:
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
