"""A socket that shows the latest of something, and looks again when it is nudged."""

import asyncio
import time
from contextlib import suppress

from games.live.socket import Socket
from games.services.faults import contained

UNASKED_SECONDS = 60  # in case a nudge was lost


class Refreshing(Socket):
    refresher: asyncio.Task[None] | None = None
    nudged_at = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.stale = asyncio.Event()

    async def refresh(self) -> None:
        """Look, and send whatever has changed."""
        raise NotImplementedError

    async def rest(self) -> None:
        """However many nudges come meanwhile, they cost one more look."""
        raise NotImplementedError

    def nudge(self) -> None:
        self.nudged_at = time.monotonic()
        self.stale.set()
        self.refresher = self.refresher or asyncio.create_task(self._keep_fresh())

    def ended(self) -> None:
        if self.refresher:
            self.refresher.cancel()

    async def _keep_fresh(self) -> None:
        while True:
            self.stale.clear()
            with contained(f"{type(self).__name__} could not look again"):
                await self.refresh()
            await self.rest()
            with suppress(TimeoutError):
                async with asyncio.timeout(UNASKED_SECONDS):
                    await self.stale.wait()
