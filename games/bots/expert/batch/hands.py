"""Cards as their places in the deck, and what is true of every hand of three."""

from functools import cache
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.expert.features import hand_features
from games.engine import Rules, cards, hand_value

Array = NDArray[Any]

NONE = -1  # for a seat, a suit or a card
CARDS = np.arange(len(cards.DECK))
SUIT, RANK = np.divmod(CARDS, len(cards.RANKS))
POINTS = np.array([cards.POINTS[card] for card in cards.DECK])
# Which three of four cards are kept, by the one thrown.
KEPT = np.array([(3, 1, 2), (0, 3, 2), (0, 1, 3), (0, 1, 2)])


class Hands(NamedTuple):
    numbers: Array  # by three cards in any order; the rest run by that number
    value: Array
    suit: Array
    features: Array
    gain: Array  # the points that each other card would add

    def number(self, three: Array) -> Array:
        found: Array = self.numbers[three[..., 0], three[..., 1], three[..., 2]]
        return found


@cache
def every_hand() -> Hands:
    rules, threes = Rules(), np.array(list(combinations(CARDS, 3)))
    numbers = np.full((len(CARDS),) * 3, NONE, np.int32)
    for order in permutations(range(3)):
        numbers[tuple(threes[:, order].T)] = np.arange(len(threes))
    named = [tuple(sorted(cards.DECK[card] for card in three)) for three in threes.tolist()]
    value = np.array([hand_value(hand, rules) for hand in named], np.int8)
    features, suits = zip(*(hand_features(hand, rules) for hand in named), strict=True)
    values = np.where(numbers == NONE, 0, value[numbers])
    swapped = [values[threes[:, a], threes[:, b]] for a, b in combinations(range(3), 2)]
    gain = np.maximum(np.max(swapped, axis=0) - value[:, None], 0).astype(np.int8)
    suit = np.array([cards.SUITS.index(suit) for suit in suits])
    return Hands(numbers, value.astype(np.intp), suit, np.array(features), gain)
