"""When a game next needs the clock, worked out from the stored table."""

import threading
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Game, Seat
from games.services.table import GameTable

SHOWDOWN_WAIT = timedelta(seconds=20)
IDLE_SEAT = timedelta(minutes=2)
PAUSE_HOLDS = timedelta(days=1)
ONE_SITTING = timedelta(hours=12)

# How long nothing may happen before a table counts as abandoned.
IDLE_ROOM = timedelta(days=1)
IDLE_CASUAL_GAME = timedelta(days=30)
IDLE_GAME_THAT_COUNTS = timedelta(hours=1)
PAUSED_GAME_THAT_COUNTS = timedelta(days=7)

# Set while this process has a clock. A command or a script has none.
clock_runs = threading.Event()


def next_due(table: GameTable) -> datetime | None:
    if not (table.waiting or table.playing):
        return None
    # Nothing is done when a seat goes idle or a pause lapses, but people get a new button.
    offer = table.game.waiting_since + PAUSE_HOLDS if table.game.paused else _idle_at(table)
    if table.waiting:
        offer = table.game.no_show_at or host_missed_at(table)
    moments = (play_due(table), offer if offer and offer > timezone.now() else None)
    return min(moment for moment in (*moments, abandoned_at(table)) if moment)


def play_due(table: GameTable) -> datetime | None:
    """When a bot, a stand-in or the dealer acts without being asked."""
    if table.game.playing_out:
        return table.game.waiting_since
    if not table.playing or table.game.paused:
        return None
    if table.state.to_play is None:
        return _deal_due(table)
    seat = table.seats[table.state.to_play]
    if seat.bot or seat.resigned or (seat.away and table.attended):
        return table.game.waiting_since + _bot_delay(table)
    return turn_deadline(table)


def turn_deadline(table: GameTable) -> datetime | None:
    """With every player gone, nobody is timed out."""
    game = table.game
    if not game.turn_seconds or game.paused or not table.attended:
        return None
    return game.waiting_since + timedelta(seconds=game.turn_seconds)


def _deal_due(table: GameTable) -> datetime | None:
    game = table.game
    if table.attended and not table.not_ready:  # only stand-ins, and someone watching them
        return game.waiting_since + min(SHOWDOWN_WAIT, timedelta(seconds=5 * settings.BOT_DELAY))
    if game.turn_seconds:
        return game.waiting_since + SHOWDOWN_WAIT if table.attended else None
    return game.first_ready_at and game.first_ready_at + SHOWDOWN_WAIT


def _bot_delay(table: GameTable) -> timedelta:
    """A full pause shows the last player's discard; half of one shows the bot's own draw."""
    drawn = table.state.round and table.state.round.draw
    return timedelta(seconds=settings.BOT_DELAY / 2 if drawn else settings.BOT_DELAY)


def abandoned_at(table: GameTable) -> datetime:
    game = table.game
    if table.waiting:
        return (game.event_ends_at or game.waiting_since) + IDLE_ROOM
    if not game.counts:
        return game.waiting_since + IDLE_CASUAL_GAME
    return game.waiting_since + (PAUSED_GAME_THAT_COUNTS if game.paused else IDLE_GAME_THAT_COUNTS)


def idle_seats(table: GameTable) -> list[Seat]:
    """Those who have kept a table with no clock waiting, and may be handed to the stand-in."""
    idle = _idle_at(table)
    return table.waited_for if idle and idle <= timezone.now() else []


def _idle_at(table: GameTable) -> datetime | None:
    if not table.playing or table.game.turn_seconds or table.game.paused:
        return None
    others = len(table.people) > 1 and table.waited_for
    return table.game.waiting_since + IDLE_SEAT if others else None


def host_missed_at(table: GameTable) -> datetime | None:
    """From when someone else in a waiting room may take the place of a host who is not there."""
    host = table.seat_of(table.game.host_id)
    if table.game.event_id or len(table.people) < 2 or (host and host.connected):
        return None
    return table.game.waiting_since + IDLE_SEAT


def one_sitting(game: Game, rematch: Game) -> bool:
    """The rematch came soon enough for the tally of wins to go on."""
    return game.finished_at is not None and rematch.created_at - game.finished_at < ONE_SITTING
