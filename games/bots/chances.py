"""A seat's chance of winning the game from its lives alone, among equal players."""

from collections import Counter
from functools import cache

from games.engine import Rules
from games.engine.scoring import Lives

# How rounds end between good players. In the rest, one player loses one life.
FAILED_KNOCK = 0.10
THIRTY_ONE = 0.14


def lives_held(lives: Lives, rules: Rules) -> tuple[int, ...]:
    """How many each seat can lose before it is out, the free ride included."""
    return tuple(0 if left is None else left + rules.free_ride for left in lives)


def most_lives(players: int) -> int:
    """Beyond this a table has too many positions to work through, and is estimated."""
    return 12 if players <= 4 else 6 if players <= 6 else 4


def chance(held: tuple[int, ...], seat: int) -> float:
    return _chance_with(held[seat], held, seat)


def cost_of_a_life(held: tuple[int, ...], seat: int) -> float:
    return chance(held, seat) - _chance_with(held[seat] - 1, held, seat)


def gain_from_31(held: tuple[int, ...], seat: int) -> float:
    """Both chances are worked out the same way, even if the table stops being oversized."""
    own, others = held[seat], [count for at, count in enumerate(held) if at != seat and count]
    poorer = [count - 1 for count in others]
    oversized = max(held) > most_lives(len(others) + 1)
    return (_estimate if oversized else _after)(own, poorer) - chance(held, seat)


def _estimate(own: int, others: list[int]) -> float:
    return own**2 / (own**2 + sum(count**2 for count in others))


def _chance_with(own: int, held: tuple[int, ...], seat: int) -> float:
    others = [count for other, count in enumerate(held) if other != seat and count]
    if max(held) > most_lives(len(others) + 1):
        return _estimate(own, others)
    return _after(own, others)


@cache
def _chance(own: int, others: tuple[int, ...]) -> float:
    if not others:
        return 1.0
    total = THIRTY_ONE * _after(own, [count - 1 for count in others])
    for lost, share in ((1, 1 - FAILED_KNOCK - THIRTY_ONE), (2, FAILED_KNOCK)):
        total += share * _after(own - lost, list(others))
    for count, seats in Counter(others).items():
        rest = list(others)
        rest.remove(count)
        total += seats * (
            (1 - FAILED_KNOCK - THIRTY_ONE) * _after(own, [*rest, count - 1])
            + FAILED_KNOCK * _after(own, [*rest, count - 2])
            + THIRTY_ONE * _after(own - 1, [*(other - 1 for other in rest), count])
        )
    return total / (len(others) + 1)


def _after(own: int, others: list[int]) -> float:
    return _chance(own, tuple(sorted(count for count in others if count > 0))) if own > 0 else 0.0
