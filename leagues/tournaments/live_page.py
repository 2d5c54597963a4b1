"""The socket of a tournament's page. It speaks as a night's does, to static/js/night-page.js.

The way to a player's table is sent at once, and the rest is fetched in turn when the stamp changes.
"""

import json
from typing import NamedTuple

from django.template.loader import render_to_string

from accounts.models import User
from games.live.socket import SHUT_OUT
from games.live.threads import aside
from games.models import Game
from leagues.models import Night
from leagues.nights.big_screen import ScreenConsumer, Shared
from leagues.tournaments.services import board, entries
from leagues.tournaments.services.change import whole

PATH = r"^ws/tournaments/(?P<pk>[0-9]{1,9})/$"  # its night's id
SPREAD_MS = 40  # for each entrant, so that they do not all fetch the page at once


class Look(NamedTuple):
    stamp: str
    games: dict[int, Game]
    spread: int


def _draw(night: Night) -> Look:
    tournament = whole().get(night=night)
    spread = SPREAD_MS * night.attendance.count()
    return Look(board.stamp_of(tournament), board.open_games(tournament), spread)


_looks = Shared(_draw)


class TournamentConsumer(ScreenConsumer):
    def may_look(self, night: Night) -> bool:
        if entries.visible_to(self.user_id).filter(night=night).exists():
            return True
        user = User.objects.filter(pk=self.user_id or 0).first()
        return bool(user and entries.moderates(user) and whole().filter(night=night).exists())

    async def refresh(self) -> None:
        frame = await aside(self._look)
        await (self.send(frame) if frame else self.close(SHUT_OUT))

    def _look(self) -> str | None:
        if not (night := self._night()):
            return None
        look = _looks.of(night, newer_than=self.nudged_at)
        game = look.games.get(self.user_id or 0)
        card = render_to_string("leagues/tournaments/your_table.html", {"game": game})
        return json.dumps({"stamp": look.stamp, "cards": [card], "spread": look.spread})
