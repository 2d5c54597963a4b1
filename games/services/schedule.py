"""Serving the games that are due, one at a time, so that none can block the others."""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.models import Game
from games.services import absence, moves, pace
from games.services.change import changing
from games.services.faults import log_fault
from games.services.table import Table

PUT_OFF = timedelta(seconds=10)


def serve_next() -> datetime | None:
    """Serve the game that is most overdue, if any is. Returns when to look again."""
    games = Game.objects.filter(due_at__isnull=False).order_by("due_at")
    first = games.values_list("pk", "due_at").first()
    if first is None:
        return None
    game_id, due_at = first
    if due_at and due_at <= timezone.now():
        try:
            advance(game_id)
        except Exception as error:
            log_fault(f"Game {game_id} is put off", error)
            games.filter(pk=game_id, due_at=due_at).update(due_at=timezone.now() + PUT_OFF)
    return due_at


def advance(game_id: str) -> None:
    """Do what the game is due for, if it still is: someone may have got there first."""
    with changing(game_id) as table:
        now, due = timezone.now(), pace.play_due(table)
        if due and due <= now:
            _play_on(table)
        elif table.game.status in Game.UNFINISHED and pace.abandoned_at(table) <= now:
            _give_up(table)


def _play_on(table: Table) -> None:
    if table.state.to_play is None:
        moves.deal(table)
    elif (seat := table.seats[table.state.to_play]).automatic:
        moves.play_for(table, seat)
    else:
        absence.time_out(table, seat)


def _give_up(table: Table) -> None:
    if table.playing and table.game.counts:
        moves.finish(table)
    else:
        table.game.status = Game.Status.CLOSED


def give_time_back() -> None:
    """After an outage every turn on the clock starts afresh. `advance` moves `due_at` on."""
    now = timezone.now()
    running = Game.objects.filter(status=Game.Status.PLAYING, paused=False)
    # A casual table that nobody was at keeps its age, or restarts would stop it ever closing.
    at_risk = Q(counts=True) | Q(turn_seconds__gt=0, seats__seen_at__isnull=False)
    running.filter(at_risk).update(waiting_since=now, revision=F("revision") + 1)
    running.exclude(first_ready_at=None).update(first_ready_at=now, revision=F("revision") + 1)
