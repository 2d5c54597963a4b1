"""Telling a table that someone has left, once it is clear that they are not coming back."""

import asyncio
import time
from collections.abc import Container
from datetime import datetime
from itertools import islice

from django.utils import timezone

from core.faults import contained
from games.live import admission
from games.live.threads import in_turn
from games.services import presence

BACK_WITHIN = 1.5  # seconds: a reload or a dropped socket is not leaving
AT_ONCE = 200  # people, so that no move waits for them all

Viewer = tuple[str, int]  # a game's id and a user's


class Leavers:
    """One at a time, and never while a crowd is coming in, which may be these very people."""

    def __init__(self, connected: Container[Viewer]) -> None:
        self.connected = connected
        self.waiting: dict[Viewer, tuple[float, datetime]] = {}
        self.unnoted: dict[Viewer, datetime] = {}  # when they left is yet to be stored
        self.task: asyncio.Task[None] | None = None

    def add(self, viewer: Viewer) -> None:
        self.waiting.pop(viewer, None)  # so that the oldest stays first
        self.unnoted[viewer] = left_at = timezone.now()
        self.waiting[viewer] = time.monotonic() + BACK_WITHIN, left_at
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._see_off())

    async def _see_off(self) -> None:
        while self.waiting:
            viewer, (due, left_at) = next(iter(self.waiting.items()))
            if admission.crowded() and self.unnoted:
                await self._keep_places()
                continue
            if admission.crowded() or due > time.monotonic():
                await asyncio.sleep(0.1)
                continue
            del self.waiting[viewer]
            self.unnoted.pop(viewer, None)
            if viewer not in self.connected:
                with contained(f"Game {viewer[0]} could not note who has left"):
                    await in_turn(presence.gone, *viewer, left_at)

    async def _keep_places(self) -> None:
        """Or their presence could lapse in the queue, and each return would redraw a table."""
        some = {viewer: self.unnoted.pop(viewer) for viewer in list(islice(self.unnoted, AT_ONCE))}
        with contained("Presence could not be renewed"):
            await in_turn(presence.were_here, some, min(some.values()))
