"""The socket that renews the lobby's lists."""

import asyncio
from typing import Any, ClassVar

from games.live import groups
from games.live.socket import Refreshing, SignedInSocket
from games.live.threads import aside
from lobby.lists import look

REST_SECONDS = 0.5
MOST_LOOKS = 10  # a second, by all who are in the lobby


class LobbyConsumer(SignedInSocket, Refreshing):
    """Treats every message as a nudge to look again, and never reads what is in it."""

    present: ClassVar[set["LobbyConsumer"]] = set()

    sent: tuple[str, ...] = ()

    async def enter(self) -> None:
        self.present.add(self)
        await self.listen(groups.LOBBY)
        await self.accept()
        self.nudge()

    def ended(self) -> None:
        self.present.discard(self)
        super().ended()

    async def lobby_changed(self, message: dict[str, Any]) -> None:
        self.nudge()

    async def table_changed(self, message: dict[str, Any]) -> None:
        self.nudge()

    async def rest(self) -> None:
        await asyncio.sleep(max(REST_SECONDS, len(self.present) / MOST_LOOKS))

    async def refresh(self) -> None:
        lobby = await aside(look, self.user_id)
        for group in map(groups.table, lobby.game_ids):
            if group not in self.groups:
                await self.listen(group)
                self.nudge()  # a move may have fallen between the look and the listening
        if changed := [region for region in lobby.regions if region not in self.sent]:
            self.sent = lobby.regions
            await self.send("".join(changed))
