"""The strategy guide's figures, in `figures.json`, and a bot that knows nothing else."""

import json
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from games.bots.expert.features import rivals
from games.bots.facts import live_pair, next_to_play
from games.engine import KNOCK, PILE, STOCK, Action, Card, Kind, View, discard, hand_value
from games.engine.cards import POINTS, without
from games.engine.scoring import THIRTY_ONE, best_value

FILE = Path(__file__).with_name("figures.json")
# Where each row or column of a table starts. The last takes in all beyond it.
SIZES = (2, 3, 4, 5)
TURNS = (1, 2, 3, 4, 6)
HANDS = (0, 15, 20, 24, 27)
CARDS = (2, 7, 10, 11)
TAKEN, UNKNOWN, THROWN = range(3)  # what the next player has shown of a suit


@dataclass(frozen=True)
class Figures:
    rounds: int
    # The least and the most to knock with, or nothing. By whether an opponent has taken from the
    # pile this round, then by size, then by turn.
    knock_with: list[list[list[list[int]]]]
    take_instead: int  # the gain that is better than knocking
    take_from: list[int]  # the least gain, by hand
    take_from_on_last_turn: list[int]
    pair_is_worth: int  # points
    picked_up: list[list[int]]  # per cent of discards, by what is known of the suit and by card


@cache
def figures() -> Figures:
    return Figures(**json.loads(FILE.read_text()))


def band(starts: tuple[int, ...], number: float) -> int:
    return bisect_right(starts, number) - 1


def within(ends: list[int], value: float) -> bool:
    return bool(ends) and ends[0] <= value <= ends[1]


def knock_cell(view: View) -> tuple[int, int, int]:
    own_turn = 1 + sum(turn.seat == view.seat for turn in view.turns)
    taken = any(turn.kind is Kind.PILE and turn.seat != view.seat for turn in view.turns)
    return int(taken), band(SIZES, view.players_in), band(TURNS, own_turn)


def value_and_gain(view: View) -> tuple[float, float]:
    value = hand_value(view.hand, view.rules)
    return value, best_value((*view.hand, view.pile[-1]), view.rules) - value


def kind_of_discard(view: View, card: Card) -> tuple[int, int]:
    seat = next_to_play(view)
    shown = UNKNOWN
    if seat is not None:
        rival = rivals(view)[seat]
        shown = TAKEN if rival.suit == card[1] else THROWN if card[1] in rival.shunned else UNKNOWN
    return shown, band(CARDS, POINTS[card])


def keeps_a_pair(view: View, card: Card) -> bool:
    return view.knocker is None and live_pair(view, without(view.hand, card))


def choose(view: View, rng: Random) -> Action:
    """The guide, rule by rule."""
    guide = figures()
    if view.draw:
        cards = (action.card for action in view.legal if action.card)
        return discard(min(cards, key=lambda card: _price(view, card, guide)))
    (value, gain), (taken, size, turn) = value_and_gain(view), knock_cell(view)
    if value + gain == THIRTY_ONE:
        return PILE
    if KNOCK in view.legal and within(guide.knock_with[taken][size][turn], value):
        return PILE if gain >= guide.take_instead else KNOCK
    least = guide.take_from if view.knocker is None else guide.take_from_on_last_turn
    return PILE if gain >= least[band(HANDS, value)] else STOCK


def _price(view: View, card: Card, guide: Figures) -> tuple[bool, float, int, int]:
    shown, rank = kind_of_discard(view, card)
    left = hand_value(without(view.hand, card), view.rules)
    worth = left + guide.pair_is_worth * keeps_a_pair(view, card)
    return left != THIRTY_ONE, -worth, guide.picked_up[shown][rank], POINTS[card]
