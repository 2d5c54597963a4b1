"""One game's tables."""

from collections.abc import Sequence
from random import Random

from leagues.seating.history import History, Seating
from leagues.seating.perfect import schedule
from leagues.seating.search import search
from leagues.seating.sizes import table_sizes


def draw(players: Sequence[int], history: History, rng: Random) -> Seating:
    """Follow the perfect schedule while it has a game of all new pairs; otherwise search."""
    fresh = [game for game in schedule(players, history.table_size) if not history.repeats(game)]
    if fresh:
        tables = rng.choice(fresh)
        return [rng.sample(table, len(table)) for table in rng.sample(tables, len(tables))]
    sizes = table_sizes(len(players), history.table_size)
    return search(players, sizes, history, rng) if sizes else []
