"""One viewer's socket at one table."""

import json
import time
from itertools import takewhile
from typing import Any, ClassVar

from core.faults import contained
from core.limits import TooFast
from games.display import frames
from games.display.table import Picture
from games.live import arriving, commands, groups
from games.live.leaving import Leavers, Viewer
from games.live.socket import SHUT_OUT, SignedInSocket
from games.live.threads import in_turn

MAX_FRAME = 4096


class TableConsumer(SignedInSocket):
    # This process's open sockets.
    connected: ClassVar[dict[Viewer, set["TableConsumer"]]] = {}
    # And when each was last sent anything, longest ago first.
    spoke_at: ClassVar[dict["TableConsumer", float]] = {}
    leavers: ClassVar[Leavers] = Leavers(connected)

    sent: frames.Screen | None = None
    game_id = ""

    @property
    def viewer(self) -> Viewer:
        return self.game_id, self.user_id

    async def enter(self) -> None:
        self.game_id = self.scope["url_route"]["kwargs"]["game_id"]
        # Listening comes first, so that no move falls between the look and the messages.
        await self.listen(groups.table(self.game_id))
        picture = await arriving.first_picture(self.viewer)
        if picture is None:
            await self.close()
            return
        self.connected.setdefault(self.viewer, set()).add(self)
        await self.accept()
        await self._show(picture, since=None)

    def ended(self) -> None:
        self.spoke_at.pop(self, None)
        tabs = self.connected.get(self.viewer, set())
        if self in tabs:
            tabs.remove(self)
            if not tabs:
                del self.connected[self.viewer]
                self.leavers.add(self.viewer)

    @classmethod
    def silent_for(cls, seconds: float) -> list["TableConsumer"]:
        since = time.monotonic() - seconds
        return list(takewhile(lambda socket: cls.spoke_at[socket] < since, cls.spoke_at))

    async def _say(self, frame: str) -> None:
        if self in self.connected.get(self.viewer, ()):
            self.spoke_at.pop(self, None)
            self.spoke_at[self] = time.monotonic()
            await self.send(frame)

    async def heartbeat(self) -> None:
        if self.sent:
            await self._say(frames.stamp(self.sent, since=self.sent))

    def behind(self, revision: int | None) -> bool:
        """None is a game that no longer exists."""
        return self.sent is not None and (revision is None or revision > self.sent.revision)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.sent is None:  # it was refused, and is closing
            return
        refusal = await in_turn(commands.attempt, self.game_id, self.user, _command(text_data))
        if isinstance(refusal, TooFast):  # a flood must cost no rendering
            await self._say(frames.stamp(self.sent, since=self.sent) + frames.notice(str(refusal)))
        elif refusal:
            await self._refuse(frames.notice(str(refusal)))

    async def _refuse(self, notice: str) -> None:
        """With the whole table, or with what they had if the database is down."""
        assert self.sent is not None
        with contained(f"Game {self.game_id} could not be read"):
            await self._show(await arriving.look(self.game_id), since=None, notice=notice)
            return
        await self._say(frames.frame(self.sent) + notice)

    async def table_changed(self, message: dict[str, Any]) -> None:
        picture = message["picture"]
        if self.behind(picture and picture["revision"]):
            await self._show(picture, since=self.sent)

    async def _show(
        self, picture: Picture | None, since: frames.Screen | None, notice: str = ""
    ) -> None:
        screen = frames.screen_for(picture, self.user_id) if picture else None
        if screen is None:
            await self.close(SHUT_OUT)
            return
        self.sent = screen
        await self._say(frames.frame(screen, since) + notice)


def _command(text: str | None) -> object:
    """The value of the button that sent this frame, or None if it is no such frame."""
    if text is None or len(text) > MAX_FRAME:
        return None
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return fields.get("command") if isinstance(fields, dict) else None
