"""Steady: the stand-in for an absent player and the yardstick for other bots.

Every comparison between bots rests on it, so its play must never change.
"""

from functools import lru_cache
from random import Random

from games.engine import KNOCK, PILE, STOCK, Action, Card, Hand, Rules, Value, View
from games.engine.actions import discard
from games.engine.cards import DECK, RANKS, SUITS, without
from games.engine.scoring import hand_value

# Players in -> the least value that knocks on own turn 1, 2, 3, 4, 5, and 6 or later.
THRESHOLDS = {
    2: (22, 23, 25, 26, 26, 27),
    3: (22, 22, 23, 25, 26, 27),
    4: (22, 22, 22, 25, 27, 27),
    5: (17, 22, 23, 24, 25, 26),
}
ALWAYS_KNOCKS_FROM_TURN = 15


def choose(view: View, rng: Random) -> Action:
    """The next action of the seat on turn. Steady leaves nothing to chance."""
    if view.draw:
        return discard(_best_discard(view))
    if KNOCK in view.legal and _wants_to_knock(view):
        return KNOCK
    with_pile = _best_with(view.hand, view.pile[-1], view.rules)
    return PILE if with_pile > _mean_after_drawing(tuple(sorted(view.hand)), view.rules) else STOCK


def _wants_to_knock(view: View) -> bool:
    own_turn = 1 + sum(turn.seat == view.seat for turn in view.turns)
    threshold = THRESHOLDS[min(view.players_in, 5)][min(own_turn, 6) - 1]
    return own_turn >= ALWAYS_KNOCKS_FROM_TURN or hand_value(view.hand, view.rules) >= threshold


def _best_discard(view: View) -> Card:
    def order(card: Card) -> tuple[Value, int, int]:
        left = hand_value(without(view.hand, card), view.rules)
        return -left, RANKS.index(card[0]), SUITS.index(card[1])

    return min((action.card for action in view.legal if action.card), key=order)


def _best_with(hand: Hand, card: Card, rules: Rules) -> Value:
    """The best three of the hand and one more card."""
    a, b, c = hand
    return max(
        hand_value(hand, rules),
        hand_value((card, b, c), rules),
        hand_value((a, card, c), rules),
        hand_value((a, b, card), rules),
    )


@lru_cache(maxsize=32_768)  # Room for every hand under one set of rules.
def _mean_after_drawing(hand: Hand, rules: Rules) -> float:
    total = sum(_best_with(hand, card, rules) * (rules.decks - hand.count(card)) for card in DECK)
    return total / (len(DECK) * rules.decks - len(hand))
