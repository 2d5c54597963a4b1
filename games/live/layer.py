"""The channel layer for a site that runs as one process."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 30


class LocalLayer(InMemoryChannelLayer):
    _swept_at = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """The stock layer starts a task and copies the message for each socket. Ours only read."""
        self._clean_expired()
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue(self.capacity)
            with suppress(asyncio.QueueFull):  # a heartbeat will catch it up
                self.channels[channel].put_nowait((time.time() + self.expiry, message))

    def _clean_expired(self) -> None:
        """The stock layer scans every socket on each message."""
        if time.monotonic() - self._swept_at >= SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
