"""The parts of a game record, read from untrusted JSON. Nothing here plays a card."""

from typing import Any, NamedTuple

from games.engine.actions import Action, Kind, discard
from games.engine.cards import Card, parse_card, parse_cards
from games.engine.errors import Malformed
from games.engine.rounds import new_game
from games.engine.rules import Rules
from games.engine.state import State

FORMAT = "thirtyone/1"

Json = dict[str, Any]

_ONE = {dict: "an object", str: "text", int: "a whole number, like 2", bool: "true or false"}
_MANY = {object: "a list", str: "a list of texts", int: "a list of whole numbers"}


class RoundParts(NamedTuple):
    dealer: int
    deck: tuple[Card, ...]
    turns: list[object]  # read one at a time, so that an error can name its turn
    restocks: list[str]
    resigned: list[int]


def read_start(record: object) -> State:
    """The game before its first deal. Checks every key but those inside the rounds."""
    if not isinstance(record, dict):
        raise Malformed("A record must be a JSON object.")
    if record.get("format") != FORMAT:
        raise Malformed(f'"format" must be "{FORMAT}".')
    record = {"rules": {}, "stopped": False, **record}
    rules = Rules.from_dict(_one(record, "rules", dict))
    seats = _many(record, "seats", str)
    start_lives = _many(record, "start_lives", int) if "start_lives" in record else None
    _many(record, "rounds", object)
    _one(record, "stopped", bool)
    return new_game(rules, len(seats), start_lives)


def read_round(entry: object) -> RoundParts:
    if not isinstance(entry, dict):
        raise Malformed("A round must be a JSON object.")
    entry = {"restocks": [], "resigned": [], **entry}
    return RoundParts(
        dealer=_one(entry, "dealer", int),
        deck=parse_cards(_one(entry, "deck", str)),
        turns=_many(entry, "turns", object),
        restocks=_many(entry, "restocks", str),
        resigned=_many(entry, "resigned", int),
    )


def read_turn(text: object) -> tuple[Action, ...]:
    """A knock, a stand, or a draw and its discard."""
    match text.split() if isinstance(text, str) else None:
        case ["knock" | "stand" as kind]:
            return (Action(Kind(kind)),)
        case ["stock" | "pile" as kind, card]:
            return Action(Kind(kind)), discard(parse_card(card))
    raise Malformed('A turn is written like "stock 7H", "pile 2C", "knock" or "stand".')


def _one(data: Json, key: str, kind: type) -> Any:
    # The exact type, because Python counts true as a whole number.
    if type(data.get(key)) is not kind:
        raise _wrong(data, key, _ONE[kind])
    return data[key]


def _many(data: Json, key: str, kind: type) -> list[Any]:
    items = data.get(key)
    if not isinstance(items, list | tuple) or any(kind not in (object, type(x)) for x in items):
        raise _wrong(data, key, _MANY[kind])
    return list(items)


def _wrong(data: Json, key: str, wanted: str) -> Malformed:
    return Malformed(f'"{key}" must be {wanted}.' if key in data else f'"{key}" is missing.')
