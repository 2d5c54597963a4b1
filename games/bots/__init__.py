"""Computer players. Each sees only its seat's View, as a person would."""

from typing import NamedTuple

from games.bots import expert, novice, steady
from games.bots.selfplay import Chooser


class Bot(NamedTuple):
    label: str
    choose: Chooser
    manner: str
    picture: str = "🤖"


BOTS: dict[str, Bot] = {
    "novice": Bot("Novice", novice.choose, "makes slips", "🐣"),
    "steady": Bot("Steady", steady.choose, "plays soundly"),
    "expert": Bot("Expert", expert.choose, "hard to beat", "🧙"),
}

# Plays for a person who is out of time, away or resigned.
STAND_IN = "steady"
