"""One task on the server's loop that serves whichever games are due.

It remembers nothing that matters: a restart resumes, and a second clock is harmless.
"""

import asyncio
import contextlib
import contextvars
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from core.faults import contained, log_fault
from games import hooks
from games.live import heartbeat
from games.live.threads import aside, in_turn
from games.live.uptime import Uptime
from games.models import Game
from games.services import pace, schedule
from games.services.outages import OUTAGE

# Another process may set a deadline without telling this one.
LONGEST_SLEEP = timedelta(seconds=1)
TICK_SECONDS = 5  # for other apps' deadlines


class _Clock:
    def __init__(self) -> None:
        self.alarm = asyncio.Event()
        self.wakes_at: datetime | None = None  # None while it is working
        self.ticked_at: datetime | None = None
        self.uptime = Uptime(one_of_several=bool(settings.REDIS_URL))
        # A fresh context, or the task would borrow the thread of the request that started it.
        self.task = asyncio.create_task(self._run(), context=contextvars.Context())
        pace.clock_runs.set()
        self.task.add_done_callback(lambda _: pace.clock_runs.clear())
        self.heartbeat = asyncio.create_task(heartbeat.run(), context=contextvars.Context())
        self.ticks = asyncio.create_task(_ticks(), context=contextvars.Context())

    async def _run(self) -> None:
        while True:
            self.wakes_at = None
            self.alarm.clear()
            due = await self._tick()
            now = timezone.now()
            self.wakes_at = min(due or now + LONGEST_SLEEP, now + LONGEST_SLEEP)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout((self.wakes_at - now).total_seconds()):
                    await self.alarm.wait()

    async def _tick(self) -> datetime | None:
        try:
            return await in_turn(self._serve)
        except Exception as error:
            self.uptime.interrupted = True
            log_fault("The clock could not use the database", error)
            return None

    def _serve(self) -> datetime | None:
        """One game a trip, so that people's moves get the database thread in between."""
        due = schedule.serve_next(self.uptime.look())
        self.ticked_at = timezone.now()
        return due


async def _ticks() -> None:
    while True:
        await asyncio.sleep(TICK_SECONDS)
        with contained("A tick failed"):
            await aside(tick)


def tick() -> None:
    for _, outcome in hooks.clock_tick.send_robust(Game):
        if isinstance(outcome, Exception):
            log_fault("A receiver of the tick failed", outcome)


_clock: _Clock | None = None


def start() -> None:
    """Call on the running loop, as often as you like."""
    global _clock
    if _clock is None or _clock.task.done():
        _clock = _Clock()


def running() -> bool:
    """Whether this process's clock has served its games lately."""
    ticked_at = _clock and not _clock.task.done() and _clock.ticked_at
    return bool(ticked_at and timezone.now() - ticked_at <= OUTAGE)


def loop() -> asyncio.AbstractEventLoop | None:
    """The server's, or None in a process that serves nothing."""
    server = _clock.task.get_loop() if _clock else None
    return server if server and server.is_running() else None


def expect(due_at: datetime | None) -> None:
    """From any thread: wake the clock if it would otherwise sleep through this moment."""
    if _clock and due_at and (server := loop()):
        wakes_at = _clock.wakes_at
        if wakes_at is None or due_at < wakes_at:
            server.call_soon_threadsafe(_clock.alarm.set)
