"""Run in the site's own shell: what is stored, in the terms in which players saw it."""

import json
from typing import Any

from games.engine import EngineError
from games.engine.cards import card_name
from games.models import Game, Turn
from games.services import records
from games.services.table import GameTable


def report() -> None:
    print(json.dumps({pk: _if_sound(pk) for pk in Game.objects.values_list("pk", flat=True)}))


def _if_sound(game_id: str) -> dict[str, Any] | None:
    try:
        return _game(game_id)
    except EngineError:
        return None


def _game(game_id: str) -> dict[str, Any]:
    table = GameTable.load(game_id)
    turns = Turn.objects.filter(round__game=game_id).select_related("round", "seat")
    moves, hands = [], []
    for version, step in enumerate(records.steps_of(table)):
        if step.action:
            moves.append(f"move:{version}:{step.action}")
        if (round_ := step.state.round) and round_.draw:
            hands += [(version + 1, card) for card in round_.hands[round_.to_play]]
    return {
        "finished": table.finished,
        "timed_out": sum(turn.stand_in for turn in turns),
        "moves": moves,
        "hands": hands,
        "turns": [
            (
                f"{turn.round.number}-{turn.number}",
                turn.kind,
                turn.seat.number,
                turn.discard and card_name(turn.discard),
            )
            for turn in turns
        ],
    }
