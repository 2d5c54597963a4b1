"""A State as plain JSON and back, so that a move need not replay the game before it."""

from typing import Any

from games.engine.actions import Kind
from games.engine.rules import Rules
from games.engine.scoring import Why
from games.engine.state import Draw, Ending, Round, Showdown, State, Turn

Json = dict[str, Any]


def dump(state: State) -> Json:
    round_ = state.round and {
        **state.round._asdict(),
        "stock": " ".join(state.round.stock),
        "pile": " ".join(state.round.pile),
    }
    return {**state._asdict(), "rules": state.rules.to_dict(), "round": round_}


def load(data: Json) -> State:
    return State(
        rules=Rules.from_dict(data["rules"]),
        start_lives=tuple(data["start_lives"]),
        lives=tuple(data["lives"]),
        places=tuple(data["places"]),
        round=data["round"] and _round(data["round"]),
        stopped=data["stopped"],
    )


def _round(data: Json) -> Round:
    draw = data["draw"]
    return Round(
        number=data["number"],
        dealer=data["dealer"],
        hands=tuple(tuple(hand) for hand in data["hands"]),
        stock=tuple(data["stock"].split()),
        pile=tuple(data["pile"].split()),
        to_play=data["to_play"],
        draw=draw and Draw(Kind(draw[0]), *draw[1:]),
        knocker=data["knocker"],
        turns=tuple(Turn(seat, Kind(kind), *rest) for seat, kind, *rest in data["turns"]),
        resigned=tuple(data["resigned"]),
        showdown=data["showdown"] and _showdown(data["showdown"]),
    )


def _showdown(data: list[Any]) -> Showdown:
    ending, values, lost, whys, spared = data
    why = tuple(Why(reason) if reason else None for reason in whys)
    return Showdown(Ending(ending), tuple(values), tuple(lost), why, spared)
