"""One viewer's socket at one table."""

import json
from typing import Any, cast

from channels.db import database_sync_to_async

from accounts.models import User
from games.live import commands, frames, groups
from games.live.picture import Picture, picture_of
from games.live.socket import SignedInSocket
from games.models import Game
from games.services.table import Table

MAX_FRAME = 4096
SHUT_OUT = 4403


class TableConsumer(SignedInSocket):
    sent: frames.Screen | None = None

    @property
    def game_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["game_id"])

    @database_sync_to_async
    def admits(self) -> bool:
        try:
            return Table.load(self.game_id).open_to(self.user_id)
        except Game.DoesNotExist:
            return False

    async def opened(self) -> None:
        # Listening comes first, so that no move falls between the look and the messages.
        await self.listen(groups.table(self.game_id))
        await self.send_whole()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        perform = database_sync_to_async(commands.perform)
        user = cast(User, self.scope["user"])  # connect() admits nobody else
        if refusal := await perform(self.game_id, user, _command(text_data)):
            await self.send_whole(frames.notice(refusal))

    async def table_changed(self, message: dict[str, Any]) -> None:
        if self.sent is None or message["picture"]["revision"] > self.sent.revision:
            await self._show(message["picture"], since=self.sent)

    async def send_whole(self, notice: str = "") -> None:
        await self._show(await self._look(), since=None, notice=notice)

    @database_sync_to_async
    def _look(self) -> Picture:
        return picture_of(Table.load(self.game_id))

    async def _show(self, picture: Picture, since: frames.Screen | None, notice: str = "") -> None:
        screen = frames.screen_for(picture, self.user_id)
        if screen is None:
            await self.close(SHUT_OUT)
            return
        self.sent = screen
        await self.send(frames.frame(screen, since) + notice)


def _command(text: str | None) -> object:
    """The value of the button that sent this frame, or None if it is no such frame."""
    if text is None or len(text) > MAX_FRAME:
        return None
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return fields.get("command") if isinstance(fields, dict) else None
