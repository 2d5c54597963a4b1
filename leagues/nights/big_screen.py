"""The big screen: a night's tables and the standings, and the socket that renews them."""

import asyncio
import time
from typing import Any
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from django.template.loader import render_to_string
from django.utils.crypto import constant_time_compare
from django.utils.safestring import SafeString

from core import limits
from games.live import groups
from games.live.broadcast import send
from games.live.socket import MOST_EACH, SHUT_OUT, Refreshing, same_origin
from games.live.threads import aside
from leagues.clubs.access import may_see, member_of
from leagues.models import Night
from leagues.nights.cards import for_cards
from leagues.standings.services.standings import books_of

PATH = r"^ws/nights/(?P<pk>[0-9]{1,9})/$"
REST_SECONDS = 1
ONE_COLUMN = 20  # rows of standings; more get a wider share of the screen
MOST_AT_AN_ADDRESS = 100  # open for visitors, on one worker
SHARED_SECONDS = 30

# By night, with when its drawing began: every screen in a room shows the same board.
_boards: dict[int, tuple[float, str]] = {}


def nudge(season_id: int, **_: Any) -> None:
    send(_group(season_id), {"type": "season.changed"})


def _group(season_id: int) -> str:
    return f"season.{season_id}"


def holds_code(night: Night, code: str) -> bool:
    return constant_time_compare(code, night.season.members_code)


def board(night: Night) -> SafeString:
    """Of several games in a night, the first that is still being played."""
    published = night.tables.filter(published=True)
    current = published.filter(result=None).first() or published.last()
    divisions = books_of(night.season).divisions()
    context = {
        "night": night,
        "tables": for_cards(published.filter(game_number=current.game_number)) if current else [],
        "divisions": divisions,
        "crowded": sum(len(division.rows) for division in divisions) > ONE_COLUMN,
    }
    return render_to_string("leagues/nights/board.html", context)


def _shared_board(night: Night, newer_than: float) -> str:
    now = time.monotonic()
    for pk in [pk for pk, (drawn_at, _) in _boards.items() if drawn_at < now - SHARED_SECONDS]:
        del _boards[pk]
    if night.pk not in _boards or _boards[night.pk][0] <= newer_than:
        _boards[night.pk] = now, board(night)
    return _boards[night.pk][1]


class ScreenConsumer(Refreshing):
    """It only speaks, and asks again who may look before each look."""

    sent = ""
    user_id: int | None = None

    async def connect(self) -> None:
        self.user_id = getattr(self.scope["user"], "pk", None)
        asker = self.user_id or (self.scope.get("client") or [""])[0]
        night = same_origin(self.scope) and await self._admit(asker)
        if not night:
            await self.close()
        elif await self.claim(asker, MOST_EACH if self.user_id else MOST_AT_AN_ADDRESS):
            await self.listen(_group(night.season_id))
            if self.user_id:
                await self.listen(groups.person(self.user_id))
            await self.accept()
            self.nudge()

    @database_sync_to_async
    def _admit(self, asker: int | str) -> Night | None:
        return self._night() if limits.BIG_SCREENS.allows(asker) else None

    async def person_signed_out(self, message: dict[str, Any]) -> None:
        """It stays open only if a visitor could have opened it."""
        if self.signed_out_by(message):
            self.user_id = None
            self.nudge()

    async def season_changed(self, message: dict[str, Any]) -> None:
        self.nudge()

    async def rest(self) -> None:
        await asyncio.sleep(REST_SECONDS)

    async def refresh(self) -> None:
        html = await aside(self._look)
        if html is None:
            await self.close(SHUT_OUT)
        elif html != self.sent:
            self.sent = html
            await self.send(html)

    def _look(self) -> str | None:
        night = self._night()
        return _shared_board(night, newer_than=self.nudged_at) if night else None

    def _night(self) -> Night | None:
        nights = Night.objects.select_related("season__club")
        night = nights.filter(pk=self.scope["url_route"]["kwargs"]["pk"]).first()
        if night is None:
            return None
        code = parse_qs(self.scope["query_string"].decode("latin-1")).get("code", [""])[0]
        club = night.season.club
        member = member_of(club, self.user_id)
        return night if holds_code(night, code) or may_see(club, member) else None
