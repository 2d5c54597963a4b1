"""The whole truth of a game, hidden cards included. Viewers get `view_for` instead."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.actions import Kind
from games.engine.cards import Card, Hand, Value
from games.engine.rules import Rules
from games.engine.scoring import Lives, Places, Why


class Ending(StrEnum):
    """Why the hands were shown."""

    KNOCK = "knock"
    THIRTY_ONE = "thirty_one"
    EMPTY_STOCK = "empty_stock"
    TURN_LIMIT = "turn_limit"


class Turn(NamedTuple):
    """A finished turn as the whole table saw it."""

    seat: int
    kind: Kind
    offered: Card  # the pile's top card: taken if kind is PILE, otherwise passed over
    discard: Card | None = None
    restocked: bool = False


class Draw(NamedTuple):
    """The first half of a turn. The card drawn is the last of the four in hand."""

    kind: Kind
    offered: Card
    restocked: bool = False


class Showdown(NamedTuple):
    """How a round came out. The tuples run by seat."""

    ending: Ending
    values: tuple[Value | None, ...]
    lost: tuple[int, ...]
    why: tuple[Why | None, ...]
    spared: bool  # the losses would have left nobody in, so nobody lost


class Round(NamedTuple):
    number: int  # from 1
    dealer: int
    hands: tuple[Hand, ...]  # by seat; empty for a seat that was out before the deal
    stock: tuple[Card, ...]  # top first
    pile: tuple[Card, ...]  # top last
    to_play: int
    draw: Draw | None = None
    knocker: int | None = None
    turns: tuple[Turn, ...] = ()
    resigned: tuple[int, ...] = ()
    showdown: Showdown | None = None


class State(NamedTuple):
    rules: Rules
    start_lives: tuple[int, ...]
    lives: Lives
    places: Places  # None while a seat is still in
    round: Round | None = None  # None before the first deal
    stopped: bool = False

    @property
    def over(self) -> bool:
        return None not in self.places

    @property
    def seats_in(self) -> tuple[int, ...]:
        return tuple(seat for seat, lives in enumerate(self.lives) if lives is not None)

    @property
    def to_play(self) -> int | None:
        """Whose turn it is; None between rounds and after the game."""
        if self.round is None or self.round.showdown or self.over:
            return None
        return self.round.to_play

    def left_of(self, seat: int) -> int:
        """The next seat clockwise that is still in."""
        lives = self.lives
        seat = (seat + 1) % len(lives)
        while lives[seat] is None:
            seat = (seat + 1) % len(lives)
        return seat
