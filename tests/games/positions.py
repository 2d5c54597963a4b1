"""Real positions, from seeded games between bots."""

from itertools import islice
from random import Random

from games.bots import novice
from games.bots.selfplay import play_out
from games.engine import Rules, new_game

HOUSE_RULES = [
    {"lives": 1},
    {"free_ride": False},
    {"trips": 30.5},
    {"trips": 0},
    {"failed_knock": 1},
    {"knock_minimum": 30},
    {"first_lap_knock": False},
    {"throw_back": True},
    {"empty_stock": "showdown"},
    {"decks": 2},
]
ALL_AT_ONCE = {key: value for rule in HOUSE_RULES for key, value in rule.items()}


def positions(seats, count, **rules):
    steps = play_out(new_game(Rules(**rules), seats), [novice.choose] * seats, Random(seats))
    return list(islice((step.state for step in steps if step.state.to_play is not None), count))
