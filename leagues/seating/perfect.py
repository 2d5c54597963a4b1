"""Schedules in which no pair meets twice, for tables that are all full.

Players stand in columns, one column for each chair. Each game slides every column by its own
offset, and a table is then a row. Two players meet again only if their columns' offsets differ
by the same amount in two games, which multiplying in a finite field rules out.
"""

from collections.abc import Iterator, Sequence
from random import Random

from leagues.seating.history import History, Seating

# The irreducible polynomials that define the fields of these orders.
BINARY_FIELDS = {4: 0b111, 8: 0b1011, 16: 0b10011}
# No field has six elements. These offsets, a difference packing modulo 6, give five games.
SIX_TABLES = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 4, 1), (0, 4, 1, 5), (0, 5, 3, 2))
MOST_TABLES = 16  # beyond this a search finds new company easily


def schedule(players: Sequence[int], table_size: int) -> list[Seating]:
    """The same for the same players, so that later nights carry on where the last left off."""
    tables, left_over = divmod(len(players), table_size)
    if left_over or not table_size <= tables <= MOST_TABLES:
        return []
    order = sorted(players)
    Random(str(order)).shuffle(order)
    seen, games = History(table_size), []
    for pattern in _patterns(tables, table_size):
        game = [[order[index] for index in table] for table in pattern]
        if not seen.repeats(game):
            seen.add(game)
            games.append(game)
    return games


def _patterns(tables: int, size: int) -> Iterator[Seating]:
    for offsets in _offsets(tables, size):
        yield [
            [column * tables + _add(row, by, tables) for column, by in enumerate(offsets)]
            for row in range(tables)
        ]
    if tables % size == 0:  # those in one column have yet to meet
        yield [list(range(first, first + size)) for first in range(0, tables * size, size)]


def _offsets(tables: int, size: int) -> list[list[int]]:
    if tables == 6 and size <= 4:
        return [list(offsets[:size]) for offsets in SIX_TABLES]
    return [[_times(game, column, tables) for column in range(size)] for game in range(tables)]


def _add(a: int, b: int, order: int) -> int:
    return a ^ b if order in BINARY_FIELDS else (a + b) % order


def _times(a: int, b: int, order: int) -> int:
    if order not in BINARY_FIELDS:
        return a * b % order
    product = 0
    while b:
        if b & 1:
            product ^= a
        a, b = a << 1, b >> 1
        if a & order:
            a ^= BINARY_FIELDS[order]
    return product
