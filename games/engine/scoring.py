"""What a hand is worth, who loses a life, and who finishes where."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from games.engine.cards import POINTS, Hand, Value, without
from games.engine.rules import Rules

THIRTY_ONE = 31

# By seat: 0 is the free ride, None is out.
Lives = tuple[int | None, ...]
Places = tuple[int | None, ...]


class Why(StrEnum):
    """The rule under which a life is lost."""

    LOWEST = "lowest"
    FAILED_KNOCK = "failed_knock"
    THIRTY_ONE = "thirty_one"


def hand_value(hand: Hand, rules: Rules) -> Value:
    """The value of three cards."""
    a, b, c = hand
    x, y, z = POINTS[a], POINTS[b], POINTS[c]
    if a[1] == b[1]:
        best = min(x + y + z, THIRTY_ONE) if b[1] == c[1] else max(x + y, z)
    elif a[1] == c[1]:
        best = max(x + z, y)
    elif b[1] == c[1]:
        best = max(y + z, x)
    else:
        best = max(x, y, z)
    return max(best, rules.trips) if a[0] == b[0] == c[0] else best


def best_three(hand: Hand, rules: Rules) -> Hand:
    """The three cards worth most, of a hand of three or four."""
    if len(hand) == 3:
        return hand
    return max((without(hand, card) for card in hand), key=lambda kept: hand_value(kept, rules))


def best_value(hand: Hand, rules: Rules) -> Value:
    return hand_value(best_three(hand, rules), rules)


def cards_that_count(hand: Hand, rules: Rules) -> Hand:
    """The cards of three that make its value: one suit, or three of a kind."""
    suits = [tuple(card for card in hand if card[1] == own[1]) for own in hand]
    best = max(suits, key=_total)
    return hand if hand_value(hand, rules) > _total(best) else best


def _total(cards: Hand) -> int:
    return sum(POINTS[card] for card in cards)


def losers(values: Sequence[Value | None], knocker: int | None) -> dict[int, Why]:
    """The seats that lose when these hands are shown. A seat that is out has no value."""
    shown = {seat: value for seat, value in enumerate(values) if value is not None}
    if THIRTY_ONE in shown.values():
        return {seat: Why.THIRTY_ONE for seat, value in shown.items() if value != THIRTY_ONE}
    least = min(shown.values())
    lowest = [seat for seat, value in shown.items() if value == least]
    if lowest == [knocker]:
        return {lowest[0]: Why.FAILED_KNOCK}
    return {seat: Why.LOWEST for seat in lowest if seat != knocker}


def lose(lives: int, why: Why, rules: Rules) -> tuple[int, int | None]:
    """How many lives go, the free ride counting as one, and what is left."""
    held = lives + rules.free_ride
    lost = min(held, rules.failed_knock if why is Why.FAILED_KNOCK else 1)
    return lost, None if lost == held else lives - lost


def put_out(places: Places, seats: Collection[int]) -> Places:
    """Give these seats the lowest place left, shared. A last seat standing wins."""
    ahead = places.count(None) - len(seats)
    places = tuple(ahead + 1 if seat in seats else place for seat, place in enumerate(places))
    return tuple(place or 1 for place in places) if ahead == 1 else places


def rank_by_lives(places: Places, lives: Lives) -> Places:
    """Place the seats still in by their lives, for a game that time was called on."""
    left = [count for count in lives if count is not None]
    return tuple(
        place if count is None else 1 + sum(other > count for other in left)
        for place, count in zip(places, lives, strict=True)
    )
