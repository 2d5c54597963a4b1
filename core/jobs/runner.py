"""One task on the server's loop that has due jobs run, one at a time, on a thread of their own."""

import asyncio
import contextlib
import contextvars
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any

from django.db import close_old_connections
from django.dispatch import receiver
from django.utils import timezone

from core import jobs
from core.faults import log_fault
from core.jobs import running

# Another process may add a job without telling this one.
LONGEST_SLEEP = timedelta(seconds=5)
SILENCE = 3 * LONGEST_SLEEP
# Seconds between jobs. SQLite has no queue for its lock, so a run of them could shut moves out.
PAUSE = 0.05

# A process that is stopping waits for it, so the job in hand gets the chance to finish.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="jobs")


class _Runner:
    def __init__(self) -> None:
        self.alarm = asyncio.Event()
        self.planned = False
        self.well_until = timezone.now()
        # A fresh context, or the task would borrow the thread of the request that started it.
        self.task = asyncio.create_task(self._run(), context=contextvars.Context())

    async def _run(self) -> None:
        while True:
            self.alarm.clear()
            rest = await asyncio.get_running_loop().run_in_executor(_thread, self._trip)
            await asyncio.sleep(PAUSE)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(rest.total_seconds()):
                    await self.alarm.wait()

    def _trip(self) -> timedelta:
        """Returns how long there is nothing to do."""
        try:
            return self._serve()
        except Exception as error:
            self.well_until = timezone.now()
            log_fault("Jobs could not be run", error)
            return LONGEST_SLEEP
        finally:
            close_old_connections()  # hands a pooled connection back

    def _serve(self) -> timedelta:
        if not self.planned:
            running.plan_recurring()
            self.planned = True
        if job := running.claim():
            self.well_until = job.due_at or self.well_until
            running.run(job)
        due, now = running.next_due(), timezone.now()
        self.well_until = now + SILENCE
        return min(due - now, LONGEST_SLEEP) if due else LONGEST_SLEEP


_runner: _Runner | None = None


def start() -> None:
    """Call on the running loop, as often as you like."""
    global _runner
    if _runner is None or _runner.task.done():
        _runner = _Runner()


def working() -> bool:
    """Whether this process has looked for jobs lately, or is within the lease of one."""
    return bool(_runner and not _runner.task.done() and timezone.now() < _runner.well_until)


@receiver(jobs.queued)
def _wake(**_: Any) -> None:
    if _runner and (loop := _runner.task.get_loop()).is_running():
        loop.call_soon_threadsafe(_runner.alarm.set)
