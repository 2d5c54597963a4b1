"""Serving the games that are due, one at a time, so that none can block the others."""

from datetime import datetime, timedelta

from django.utils import timezone

from core.faults import log_fault
from games.models import Game
from games.services import absence, moves, pace
from games.services.change import changing
from games.services.table import GameTable

PUT_OFF = timedelta(seconds=10)
ASK_AGAIN = timedelta(seconds=0.5)
SLICE = 0.01  # seconds of bots' thinking, after which other tables get their turn


class _TooSoonToTell(Exception):
    """A turn has run out, but its player's worker may have been down."""


def serve_next(all_up_at: datetime | None = None) -> datetime | None:
    """Serve the game that is most overdue, if any is. Returns when to look again.

    `all_up_at` is the last moment at which the whole site is known to have been working.
    """
    games = Game.objects.filter(due_at__isnull=False).order_by("due_at")
    first = games.values_list("pk", "due_at").first()
    if first is None:
        return None
    game_id, due_at = first
    now = timezone.now()
    if due_at and due_at <= now:
        unserved = games.filter(pk=game_id, due_at=due_at)
        try:
            advance(game_id, all_up_at)
        except _TooSoonToTell:
            # The longer the doubt has lasted, the less often every game need ask.
            doubt = now - (all_up_at or now)
            unserved.update(due_at=now + min(max(doubt / 2, ASK_AGAIN), PUT_OFF))
        except Exception as error:
            log_fault(f"Game {game_id} is put off", error)
            unserved.update(due_at=timezone.now() + PUT_OFF)
    return due_at


def advance(game_id: str, all_up_at: datetime | None = None) -> None:
    """Do what the game is due for, if it still is: someone may have got there first."""
    with changing(game_id) as table:
        now, due = timezone.now(), pace.play_due(table)
        if due and due <= now:
            _play_on(table, fair=all_up_at is None or due <= all_up_at)
        elif table.game.status in Game.UNFINISHED and pace.abandoned_at(table) <= now:
            _give_up(table)


def _play_on(table: GameTable, *, fair: bool) -> None:
    if table.game.playing_out:
        moves.finish(table, SLICE)
    elif table.state.to_play is None:
        moves.deal(table)
    elif (seat := table.seats[table.state.to_play]).automatic:
        moves.play_for(table, seat)
    elif fair:
        absence.time_out(table, seat)
    else:
        raise _TooSoonToTell


def _give_up(table: GameTable) -> None:
    if table.playing and table.game.counts:
        moves.leave_to_bots(table)
    else:
        table.game.status = Game.Status.CLOSED
