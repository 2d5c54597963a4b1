"""What a seat can do. A turn is a draw and a discard, or one knock or stand."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card, parse_card
from games.engine.errors import Malformed


class Kind(StrEnum):
    STOCK = "stock"
    PILE = "pile"
    DISCARD = "discard"
    KNOCK = "knock"
    STAND = "stand"


class Action(NamedTuple):
    kind: Kind
    card: Card | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.card}" if self.card else str(self.kind)

    @classmethod
    def parse(cls, text: str) -> "Action":
        """Read "stock", "pile", "knock", "stand" or "discard 7H"."""
        match text.split():
            case ["discard", card]:
                return discard(parse_card(card))
            case ["stock" | "pile" | "knock" | "stand" as kind]:
                return cls(Kind(kind))
        raise Malformed("That is not a move.")


STOCK = Action(Kind.STOCK)
PILE = Action(Kind.PILE)
KNOCK = Action(Kind.KNOCK)
STAND = Action(Kind.STAND)


def discard(card: Card) -> Action:
    return Action(Kind.DISCARD, card)
