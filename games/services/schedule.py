"""Serving the games that are due, one at a time, so that none can block the others."""

import logging
import traceback
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Game
from games.services import moves

logger = logging.getLogger(__name__)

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
            moves.advance(game_id)
        except Exception as error:
            # Where it failed, but not the error's text, which may name a hidden card.
            where = "".join(traceback.format_tb(error.__traceback__))
            logger.error("Game %s is put off after %s\n%s", game_id, type(error).__name__, where)
            games.filter(pk=game_id, due_at=due_at).update(due_at=timezone.now() + PUT_OFF)
    return due_at
