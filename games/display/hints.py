"""The review's advice for a live position, where it can be unfair to nobody."""

from typing import NamedTuple

from core.refusal import Refusal
from games.display.words.advice import move_name, why
from games.engine import view_for
from games.models import Seat
from games.review.advice import advise, approximate
from games.services.table import GameTable


class Hint(NamedTuple):
    move: str
    why: str
    caveat: str


def allowed(table: GameTable) -> bool:
    game = table.game
    return len(table.people) == 1 and not (
        game.rated or game.counts or game.event_id or game.set_rounds
    )


def on_turn(table: GameTable, seat: Seat) -> bool:
    held_up = not table.playing or table.game.paused or seat.automatic
    return not held_up and table.state.to_play == seat.number


def hint(table: GameTable, user_id: int, version: str) -> Hint:
    seat = table.own_seat(user_id)
    if table.game.set_rounds:
        raise Refusal("There are no hints in this game.", "no_hints")
    if not allowed(table):
        raise Refusal("Hints are only for unrated games between you and bots.", "no_hints")
    if not on_turn(table, seat):
        raise Refusal("You can ask for a hint on your turn.", "not_your_turn")
    if version != str(table.game.version):
        raise Refusal("The table has moved on. Ask again.", "stale")
    view = view_for(table.state, seat.number)
    advice = advise(view)
    return Hint(
        move=f"{move_name(advice.best, view)}.",
        why=why(view, advice, advice.best, table.names),
        caveat="Approximate at this table." if approximate(view) else "",
    )
