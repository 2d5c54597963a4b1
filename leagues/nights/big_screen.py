"""The big screen: a night's tables and the standings, and the socket that renews them."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar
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
from leagues.teams.services.lineups import team_table

PATH = r"^ws/nights/(?P<pk>[0-9]{1,9})/$"
REST_SECONDS = 1
ONE_COLUMN = 20  # rows of standings; more get a wider share of the screen
MOST_AT_AN_ADDRESS = 100  # open for visitors, on one worker
SHARED_SECONDS = 30

Drawing = TypeVar("Drawing")


def nudge(season_id: int, **_: Any) -> None:
    send(_group(season_id), {"type": "season.changed"})


def _group(season_id: int) -> str:
    return f"season.{season_id}"


def holds_code(night: Night, code: str) -> bool:
    return constant_time_compare(code, night.season.members_code)


def board(night: Night) -> SafeString:
    """Of several games in a night, those from the first that still lacks a result.

    A missing slip does not mean that the room is still playing that game.
    """
    published = night.tables.filter(published=True)
    current = published.filter(result=None).first() or published.last()
    books = books_of(night.season)
    divisions, teams = books.divisions(), team_table(books)
    shown = published.filter(game_number__gte=current.game_number) if current else published
    context = {
        "night": night,
        "tables": for_cards(shown),
        "divisions": divisions,
        "teams": teams,
        "crowded": len(teams) + sum(len(division.rows) for division in divisions) > ONE_COLUMN,
    }
    return render_to_string("leagues/nights/board.html", context)


class Shared(Generic[Drawing]):
    """What every socket of a night shows alike is drawn once. For the aside thread alone."""

    def __init__(self, draw: Callable[[Night], Drawing]) -> None:
        self.draw = draw
        self.kept: dict[int, tuple[float, Drawing]] = {}  # by night, with when its drawing began

    def of(self, night: Night, newer_than: float) -> Drawing:
        now = time.monotonic()
        self.kept = {pk: one for pk, one in self.kept.items() if one[0] >= now - SHARED_SECONDS}
        if night.pk not in self.kept or self.kept[night.pk][0] <= newer_than:
            self.kept[night.pk] = now, self.draw(night)
        return self.kept[night.pk][1]


_boards = Shared(board)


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

    async def inbox_changed(self, message: dict[str, Any]) -> None:
        """It comes to the same group as a sign-out, and is for the page's other socket."""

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
        return _boards.of(night, newer_than=self.nudged_at) if night else None

    def _night(self) -> Night | None:
        nights = Night.objects.filter(season__deleted_at=None).select_related("season__club")
        night = nights.filter(pk=self.scope["url_route"]["kwargs"]["pk"]).first()
        return night if night and self.may_look(night) else None

    def may_look(self, night: Night) -> bool:
        code = parse_qs(self.scope["query_string"].decode("latin-1")).get("code", [""])[0]
        club = night.season.club
        return holds_code(night, code) or may_see(club, member_of(club, self.user_id))
