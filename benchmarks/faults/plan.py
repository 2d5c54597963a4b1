"""What goes wrong in the drill, and in what order."""

import time
from collections import Counter
from collections.abc import Callable, Collection
from functools import partial
from random import Random

from benchmarks.faults.office import ATOMIC, JOB_SECONDS, MAIL, busy_with, hold_of
from benchmarks.load.site import Site
from tests.server import Server
from tests.services import Postgres, Redis

TURN_SECONDS = 15
LONG_OUTAGE = TURN_SECONDS + 2  # so that every turn on the clock runs out meanwhile
KINDS = ("worker", "all-workers", "redis", "postgresql", "sockets")
RECORDED_WITHIN = 6  # seconds: a worker's pool tries again after five at most
SERVICE_KILLED_EVERY = 20  # kills of a worker

Fault = tuple[str, Callable[[], object]]


class Saboteur:
    """Ends only the processes of the site that it is given."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.rng = Random(31)
        self.killed_at: dict[int, float] = {}  # by process id
        self.aimed = Counter({ATOMIC: 0, MAIL: 0})
        self.missed = 0

    def kill_one(self, number: int) -> None:
        """In turn: during an atomic job, during a mail, and whatever it is doing."""
        workers, kind = self.site.workers, (ATOMIC, MAIL, None)[number % 3]
        if kind and (busy := busy_with(kind, workers)):
            self.aimed[kind] += 1
            time.sleep(self.rng.uniform(0, JOB_SECONDS))
            self.kill([busy])
        else:
            self.missed += bool(kind)
            self.kill([workers[number % len(workers)]])

    def kill(self, workers: list[Server], away: float = 0) -> None:
        for worker in workers:
            self.killed_at[worker.process.pid] = time.monotonic()
            worker.kill()
        time.sleep(away)
        for worker in workers:
            worker.start()

    def interrupt(self, service: Postgres | Redis, end: Callable[[], None], away: float) -> None:
        hold = hold_of(self.site.workers[0].data_dir)
        if service is self.site.postgres:  # so that a mail goes which cannot be recorded as sent
            hold.touch()
            self.missed += not busy_with(MAIL, self.site.workers)
        try:
            end()
        finally:
            hold.unlink(missing_ok=True)
        time.sleep(away)
        service.start()
        if service is self.site.postgres:
            time.sleep(RECORDED_WITHIN)  # or the next kill could fall on that mail too


def faults(
    site: Site, kills: int, only: Collection[str] = KINDS, saboteur: Saboteur | None = None
) -> list[Fault]:
    saboteur = saboteur or Saboteur(site)
    plan: list[Fault] = [
        (f"kill -9 of a worker, {n + 1} of {kills}", partial(saboteur.kill_one, n))
        for n in range(kills if "worker" in only else 0)
    ]
    if "all-workers" in only:
        everyone = partial(saboteur.kill, site.workers, away=LONG_OUTAGE)
        plan.insert(kills // 2, ("every worker killed", everyone))
    for name, service in ("Redis", site.redis), ("PostgreSQL", site.postgres):
        if service and name.lower() in only:
            interrupt = partial(saboteur.interrupt, service)
            for at in range(len(plan), -1, -SERVICE_KILLED_EVERY):
                plan.insert(at, (f"kill -9 of {name}", partial(interrupt, service.kill, 0)))
            plan.insert(2, (f"{name} restarted", partial(interrupt, service.stop, 0)))
            plan.insert(0, (f"{name} away", partial(interrupt, service.stop, LONG_OUTAGE)))
    return plan
