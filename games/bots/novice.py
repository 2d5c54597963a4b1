"""Novice: Steady with a beginner's slips, so that a child can win."""

from random import Random

from games.bots import steady
from games.engine import KNOCK, PILE, STOCK, Action, View, discard, hand_value
from games.engine.cards import POINTS

HASTY_FROM = 17
KNOCKS_HASTILY = 0.18
MISSES_THE_PILE = 0.3
GRABS_A_BIG_CARD = 0.15
THROWS_THE_SMALLEST = 0.2


def choose(view: View, rng: Random) -> Action:
    sound = steady.choose(view, rng)
    if view.draw:
        smallest = discard(min(view.hand, key=POINTS.__getitem__))  # whatever its suit
        slips = smallest in view.legal and rng.random() < THROWS_THE_SMALLEST
        return smallest if slips else sound
    fair_hand = KNOCK in view.legal and hand_value(view.hand, view.rules) >= HASTY_FROM
    if fair_hand and rng.random() < KNOCKS_HASTILY:
        return KNOCK
    if sound == PILE and rng.random() < MISSES_THE_PILE:
        return STOCK
    if sound == STOCK and POINTS[view.pile[-1]] >= 10 and rng.random() < GRABS_A_BIG_CARD:
        return PILE
    return sound
