"""When a game next needs the clock. A function of the stored table alone."""

from datetime import datetime, timedelta

from django.conf import settings

from games.services.table import Table

SHOWDOWN_WAIT = timedelta(seconds=20)


def next_due(table: Table) -> datetime | None:
    if not table.playing:
        return None
    game, seat = table.game, table.state.to_play
    if seat is None:
        return game.first_ready_at and game.first_ready_at + SHOWDOWN_WAIT
    if table.seats[seat].bot:
        return game.waiting_since + _bot_delay(table)
    return None


def _bot_delay(table: Table) -> timedelta:
    """A full pause shows the last player's discard; half of one shows the bot's own draw."""
    drawn = table.state.round and table.state.round.draw
    return timedelta(seconds=settings.BOT_DELAY / 2 if drawn else settings.BOT_DELAY)
