"""One viewer's socket at one table."""

import json
from typing import Any, ClassVar

from channels.db import database_sync_to_async

from games.live import commands, frames, groups
from games.live.picture import Picture, picture_of
from games.live.socket import SignedInSocket
from games.models import Game
from games.services import presence
from games.services.table import Table

MAX_FRAME = 4096
SHUT_OUT = 4403


class TableConsumer(SignedInSocket):
    # This process's open sockets, by game id and user id.
    connected: ClassVar[dict[tuple[str, int], set["TableConsumer"]]] = {}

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
        self.connected.setdefault((self.game_id, self.user_id), set()).add(self)
        await self._arrive()
        await self.send_whole()

    @database_sync_to_async
    def _arrive(self) -> None:
        presence.here(Table.load(self.game_id), self.user_id)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # however the socket ended
            await self._depart()

    async def _depart(self) -> None:
        viewer = self.game_id, self.user.pk
        tabs = self.connected.get(viewer, set())
        if self in tabs:
            tabs.remove(self)
            if not tabs:
                del self.connected[viewer]
                await database_sync_to_async(presence.gone)(*viewer)

    async def heartbeat(self) -> None:
        if self.sent:
            await self.send(frames.stamp(self.sent, since=self.sent))

    def behind(self, revision: int | None) -> bool:
        """None is a game that no longer exists."""
        return self.sent is not None and (revision is None or revision > self.sent.revision)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        perform = database_sync_to_async(commands.perform)
        refusal = await perform(self.game_id, self.user, _command(text_data))
        if self.sent and refusal == commands.TOO_FAST:  # a flood must cost no rendering
            await self.send(frames.stamp(self.sent, since=self.sent) + frames.notice(refusal))
        elif refusal:
            await self.send_whole(frames.notice(refusal))

    async def table_changed(self, message: dict[str, Any]) -> None:
        picture = message["picture"]
        if self.sent is None or self.behind(picture and picture["revision"]):
            await self._show(picture, since=self.sent)

    async def send_whole(self, notice: str = "") -> None:
        await self._show(await look(self.game_id), since=None, notice=notice)

    async def _show(
        self, picture: Picture | None, since: frames.Screen | None, notice: str = ""
    ) -> None:
        screen = frames.screen_for(picture, self.user_id) if picture else None
        if screen is None:
            await self.close(SHUT_OUT)
            return
        self.sent = screen
        await self.send(frames.frame(screen, since) + notice)


@database_sync_to_async
def look(game_id: str) -> Picture | None:
    try:
        return picture_of(Table.load(game_id))
    except Game.DoesNotExist:
        return None


def _command(text: str | None) -> object:
    """The value of the button that sent this frame, or None if it is no such frame."""
    if text is None or len(text) > MAX_FRAME:
        return None
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return fields.get("command") if isinstance(fields, dict) else None
