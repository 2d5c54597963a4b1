"""The rules of 31: immutable, standard library only, with no clock and no randomness."""

from games.engine.actions import KNOCK, PILE, STAND, STOCK, Action, Kind, discard
from games.engine.cards import Card, Hand, Value, full_deck
from games.engine.errors import EngineError, IllegalMove, Malformed
from games.engine.play import cards_to_restock, legal_actions, play
from games.engine.rounds import deal, new_game, next_dealer, resign, stop
from games.engine.rules import Rules
from games.engine.scoring import Why, hand_value
from games.engine.state import Ending, Round, Showdown, State, Turn
from games.engine.view import View, view_for

__all__ = [
    "KNOCK",
    "PILE",
    "STAND",
    "STOCK",
    "Action",
    "Card",
    "Ending",
    "EngineError",
    "Hand",
    "IllegalMove",
    "Kind",
    "Malformed",
    "Round",
    "Rules",
    "Showdown",
    "State",
    "Turn",
    "Value",
    "View",
    "Why",
    "cards_to_restock",
    "deal",
    "discard",
    "full_deck",
    "hand_value",
    "legal_actions",
    "new_game",
    "next_dealer",
    "play",
    "resign",
    "stop",
    "view_for",
]
