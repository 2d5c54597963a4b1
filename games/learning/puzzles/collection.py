"""The puzzles that ship with the site, in `puzzles.jsonl`."""

import json
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from hashlib import sha256
from pathlib import Path

from accounts.models import User
from games.engine import Action, Rules, View, deal, new_game, play, view_for
from games.engine.cards import parse_cards
from games.models import Game, Seat
from games.services.seating import BOT_NAMES
from games.services.table import GameTable

FILE = Path(__file__).with_name("puzzles.jsonl")


class Theme(StrEnum):
    KNOCK = "knock"
    TAKE = "take"
    THROW = "throw"
    LAST = "last"


THEME_NAMES = {
    Theme.KNOCK: "Knock or draw",
    Theme.TAKE: "Take or leave",
    Theme.THROW: "What to throw",
    Theme.LAST: "The last turn",
}


@dataclass(frozen=True)
class Puzzle:
    """A line of the file. Seat 0 is to play, under the standard rules."""

    theme: str
    difficulty: int
    lives: list[int]
    dealer: int
    deck: str
    moves: list[str]
    best: str

    @property
    def id(self) -> str:
        """From the position, so that what people have tried outlives a new file."""
        return sha256(repr((self.lives, self.deck, self.moves)).encode()).hexdigest()[:10]

    @property
    def answer(self) -> Action:
        return Action.parse(self.best)

    @property
    def view(self) -> View:
        start = new_game(Rules(), len(self.lives))._replace(lives=tuple(self.lives))
        state = deal(start, parse_cards(self.deck), self.dealer)
        for move in self.moves:
            assert state.to_play is not None
            state = play(state, state.to_play, Action.parse(move))
        return view_for(state, 0)

    def table(self, user: User | None) -> GameTable:
        """Stored nowhere, and with no cards: it only names the seats."""
        own = Seat(number=0, name="You", user=user, face=user.face if user else "")
        bots = (
            Seat(number=number, bot="steady", name=BOT_NAMES[number - 1])
            for number in range(1, len(self.lives))
        )
        return GameTable(Game(status=Game.Status.CLOSED), [own, *bots])


@cache
def puzzles() -> dict[str, Puzzle]:
    found = (Puzzle(**json.loads(line)) for line in FILE.read_text().splitlines())
    return {puzzle.id: puzzle for puzzle in found}


def of_the_day(day: date) -> Puzzle:
    """The file takes its themes in turn."""
    everything = list(puzzles().values())
    return everything[day.toordinal() % len(everything)]
