"""The drill's side of the jobs: having them queued, taking their mail, and seeing who has one."""

import json
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.load.site import Site
from tests.mail import MailServer
from tests.server import Server

ATOMIC, MAIL = "atomic", "mail"
JOB_SECONDS = 0.2
READY = "Queueing jobs"
AIM_SECONDS = 15


class Copy(NamedTuple):
    """A mail, as the SMTP server took it."""

    number: int
    pid: int
    at: float


class Letterbox(MailServer):
    def __init__(self) -> None:
        super().__init__()
        self.copies: list[Copy] = []

    async def handle_DATA(self, *args: Any) -> str:  # noqa: N802
        reply = await super().handle_DATA(*args)
        number, pid = self.next_offered()["Subject"].split()
        self.copies.append(Copy(int(number), int(pid), time.monotonic()))
        return str(reply)


class Clerk(Server):
    """A process beside the workers that queues jobs all the time, and is never a fault's target."""

    ready_line = READY

    def __init__(self, site: Site) -> None:
        worker = site.workers[0]
        super().__init__(worker.data_dir, **worker.variables)
        self.program = worker.program

    def arguments(self) -> list[str]:
        code = "from benchmarks.faults import chores; chores.keep_queueing()"
        return ["shell", "--no-imports", "-c", code]

    def queued(self, kind: str) -> set[int]:
        """Those whose commit the database confirmed."""
        return {int(n) for n in re.findall(rf"^queued {kind} (\d+)$", self.output, re.MULTILINE)}


def note_of(data_dir: Path, pid: int, kind: str) -> Path:
    """A file that exists while this process is in the middle of such a job."""
    return data_dir / f"in-hand-{pid}-{kind}"


def hold_of(data_dir: Path) -> Path:
    """While this file exists, a job that has sent its mail waits before it ends."""
    return data_dir / "hold-mail"


def busy_with(kind: str, workers: Sequence[Server]) -> Server | None:
    """Waits for one of them to be in the middle of such a job."""
    give_up_at = time.monotonic() + AIM_SECONDS
    while time.monotonic() < give_up_at:
        for worker in workers:
            if note_of(worker.data_dir, worker.process.pid, kind).exists():
                return worker
        time.sleep(0.01)
    return None


def outcome(site: Site, patience: float) -> dict[str, Any]:
    """What the jobs left in the database, once no more tries are to come."""
    give_up_at = time.monotonic() + patience
    while True:
        found = dict(json.loads(site.call("benchmarks.faults.chores", "report()")))
        if not found["coming"] or time.monotonic() > give_up_at:
            return found
        time.sleep(5)
