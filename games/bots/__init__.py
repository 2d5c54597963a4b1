"""Computer players. Each sees only its seat's View, as a person would."""

from typing import NamedTuple

from games.bots import steady
from games.bots.selfplay import Chooser


class Bot(NamedTuple):
    label: str
    choose: Chooser


BOTS: dict[str, Bot] = {"steady": Bot("Steady", steady.choose)}

# Plays for a person who is out of time, away or resigned.
STAND_IN = "steady"
