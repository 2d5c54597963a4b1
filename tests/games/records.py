"""Game records for tests to start from."""

import json
from pathlib import Path

from tests.games.stacking import stacked_deck

SAMPLE = Path(__file__).parent.parent / "samples" / "three-players.json"


def sample():
    """A finished game of four rounds, outcomes stated."""
    return json.loads(SAMPLE.read_text())


def without_outcomes(record):
    rounds = [_without(entry, "values", "lives") for entry in record["rounds"]]
    return _without(record, "places") | {"rounds": rounds}


def one_round(*hands, **keys):
    """A record of one round with these hands. Seat 0 starts."""
    entry = {"dealer": len(hands) - 1, "deck": " ".join(stacked_deck(*hands)), "turns": [], **keys}
    return {"format": "thirtyone/1", "seats": list("ABCDEFGHI"[: len(hands)]), "rounds": [entry]}


def _without(data, *keys):
    return {key: value for key, value in data.items() if key not in keys}
