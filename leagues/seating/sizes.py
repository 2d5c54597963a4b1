"""How many tables, and how many at each."""

from math import ceil


def fewest_at_a_table(table_size: int) -> int:
    """Two make a poor game, unless the season is meant for two."""
    return min(3, table_size)


def table_sizes(players: int, table_size: int) -> list[int]:
    """Largest first, differing by at most one, and with no byes: five for fours is one of five."""
    if players < 2:
        return []
    tables = max(1, min(ceil(players / table_size), players // fewest_at_a_table(table_size)))
    each, extra = divmod(players, tables)
    return [each + 1] * extra + [each] * (tables - extra)
