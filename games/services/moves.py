"""Playing the cards: people's moves, bots' moves and the next deal all take this path."""

import secrets

from django.utils import timezone

from games.bots import BOTS
from games.bots.selfplay import play_out
from games.engine import Action, view_for
from games.engine.steps import Step, shuffle_and_deal, shuffle_and_move
from games.services import ledger
from games.services.change import changing
from games.services.table import Refusal, Table

rng = secrets.SystemRandom()


def move(game_id: str, user_id: int, version: int, action: Action) -> None:
    with changing(game_id) as table:
        seat = table.own_seat(user_id)
        table.check_playing()
        if version != table.game.version:
            raise Refusal("The table had moved on, so that tap did nothing.")
        _take(table, shuffle_and_move(table.state, seat.number, action, rng))


def ready(game_id: str, user_id: int, round_number: int) -> None:
    """Done reading this round's showdown. Saying so twice, or late, is harmless."""
    with changing(game_id) as table:
        seat = table.own_seat(user_id)
        at_showdown = table.playing and table.state.to_play is None
        if not at_showdown or round_number != table.round_number or seat not in table.not_ready:
            return
        seat.ready_after = round_number
        seat.save(update_fields=["ready_after"])
        table.game.first_ready_at = table.game.first_ready_at or timezone.now()
        if not table.not_ready:
            deal(table)


def advance(game_id: str) -> None:
    """Do what the game was due for, unless someone else just has."""
    with changing(game_id) as table:
        if table.game.due_at is None or table.game.due_at > timezone.now():
            return
        seat = table.state.to_play
        if seat is None:
            deal(table)
        else:
            action = BOTS[table.seats[seat].bot].choose(view_for(table.state, seat), rng)
            _take(table, shuffle_and_move(table.state, seat, action, rng))


def deal(table: Table) -> None:
    _take(table, shuffle_and_deal(table.state, rng))


def _take(table: Table, step: Step) -> None:
    ledger.write(table, [step])
    if table.playing and not table.people_in:
        choosers = [BOTS[seat.bot or "steady"].choose for seat in table.seats]
        ledger.write(table, play_out(table.state, choosers, rng))
