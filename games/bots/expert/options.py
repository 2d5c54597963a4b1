"""Everything a seat could do now, each as a question for the network."""

from enum import IntEnum
from typing import NamedTuple

from games.bots.expert.features import Position
from games.engine import KNOCK, PILE, STAND, STOCK, Action, Card, Value, View, discard, hand_value
from games.engine.cards import without
from games.engine.scoring import THIRTY_ONE

PATIENCE = 15  # own turns, after which it knocks if it may, so that no round drags on


class Output(IntEnum):
    KNOCK = 0
    DRAW = 1
    AFTER_TURN = 2
    KNOCK_HOLDS = 3  # a probability, for explaining advice; no choice rests on it


class Option(NamedTuple):
    action: Action
    throw: Card | None  # the discard that goes with taking the pile's card
    value: Value  # of the three cards held afterwards; for the stock, beforehand
    features: list[int]
    output: Output


def options_for(view: View) -> list[Option]:
    position, rules = Position(view), view.rules

    def after(action: Action, hand: tuple[Card, ...], card: Card) -> Option:
        kept = without(hand, card)
        throw = card if action == PILE else None
        features = position.features(kept, card, view.pile[-1] if throw else None)
        return Option(action, throw, hand_value(kept, rules), features, Output.AFTER_TURN)

    if view.draw:
        legal = (card for card in dict.fromkeys(view.hand) if discard(card) in view.legal)
        return [after(discard(card), view.hand, card) for card in legal]
    top = view.pile[-1]
    value, features = hand_value(view.hand, rules), position.features(view.hand, top)
    outputs = ((STOCK, Output.DRAW), (KNOCK, Output.KNOCK), (STAND, Output.AFTER_TURN))
    return [
        *(Option(act, None, value, features, out) for act, out in outputs if act in view.legal),
        *(after(PILE, (*view.hand, top), card) for card in dict.fromkeys(view.hand)),
    ]


def sensible(view: View, options: list[Option]) -> list[Option]:
    """Leave out what the rules alone show to be worse, where the network might be noisy."""
    if winning := [option for option in options if option.value == THIRTY_ONE]:
        return winning
    if view.knocker is not None:
        best = max(option.value for option in options)
        return [option for option in options if option.value == best or option.action == STOCK]
    if KNOCK in view.legal and sum(turn.seat == view.seat for turn in view.turns) >= PATIENCE:
        return [option for option in options if option.action == KNOCK]
    return options
