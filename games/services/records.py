"""Reading a stored game back from its rounds and turns."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from games.engine import record
from games.engine.record_parts import FORMAT
from games.engine.steps import Step
from games.models import Round, Turn
from games.services.table import GameTable


def record_of(table: GameTable) -> dict[str, Any]:
    """The game record, with every deck in it: show it only once the game is finished."""
    return record.complete(_bare_record(table))


def steps_of(table: GameTable) -> Iterator[Step]:
    return record.steps_of(_bare_record(table))


def stand_in_turns(table: GameTable, round_number: int) -> set[int]:
    """The numbers of the turns that the stand-in played in one round."""
    turns = Turn.objects.filter(round__game=table.game, round__number=round_number, stand_in=True)
    return set(turns.values_list("number", flat=True))


def _bare_record(table: GameTable) -> dict[str, Any]:
    game, state = table.game, table.state
    turns: dict[int, list[tuple[str, str, str]]] = defaultdict(list)
    rows = Turn.objects.filter(round__game=game).values_list("round", "kind", "drawn", "discard")
    for round_id, kind, drawn, discard in rows:
        turns[round_id].append((kind, drawn, discard))
    bare: dict[str, Any] = {
        "format": FORMAT,
        "rules": game.house_rules,
        "seats": list(table.names),
        "rounds": [_round(round_, turns[round_.pk], table) for round_ in game.rounds.all()],
    }
    if set(state.start_lives) != {state.rules.lives}:
        bare["start_lives"] = list(state.start_lives)
    if state.stopped:
        bare["stopped"] = True
    return bare


def _round(round_: Round, turns: list[tuple[str, str, str]], table: GameTable) -> dict[str, Any]:
    # A record has no half turns, nor the new stock that one may have needed.
    whole = [f"{kind} {discard}".strip() for kind, drawn, discard in turns if discard or not drawn]
    draw = table.state.round.draw if table.state.round and len(whole) < len(turns) else None
    restocks = round_.restocks[:-1] if draw and draw.restocked else round_.restocks
    entry = {"dealer": round_.dealer, "deck": round_.deck, "turns": whole}
    optional = {"restocks": restocks, "resigned": round_.resigned}
    return entry | {key: value for key, value in optional.items() if value}
