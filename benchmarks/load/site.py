"""Throwaway servers on loopback: one process on SQLite, or workers on PostgreSQL and Redis."""

import json
import resource
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.server import ROOT, Server
from tests.services import Postgres, Redis, available

# A host's own settings must not lead a benchmark to a real site.
ON_ITS_OWN = {"DATABASE_URL": "", "REDIS_URL": "", "THIRTYONE_URL": ""}


@dataclass
class Site:
    workers: list[Server]
    postgres: Postgres | None
    redis: Redis | None

    @property
    def ports(self) -> list[int]:
        return [worker.port for worker in self.workers]

    @property
    def pids(self) -> list[int]:
        return [worker.process.pid for worker in self.workers]

    def call(self, module: str, call: str) -> str:
        """Runs a function beside the site's database, and returns what it printed."""
        return str(self.workers[0].shell(f"import {module}; {module}.{call}"))

    def lay_tables(
        self, count: int, turn_seconds: int = 0, staggered: bool = True
    ) -> list[tuple[str, list[str]]]:
        call = f"lay_tables({count}, {turn_seconds}, {staggered})"
        return list(json.loads(self.call("benchmarks.load.fill", call)))


@contextmanager
def running_site(workers: int, checkout: Path = ROOT, **variables: str) -> Iterator[Site]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="thirtyone-load-"))
        site, settings = Site([], None, None), ON_ITS_OWN | variables
        if workers > 1:
            if not available():
                raise SystemExit("Several workers need PostgreSQL and Redis to be installed.")
            site.postgres = stack.enter_context(Postgres())
            site.redis = stack.enter_context(Redis())
            settings |= {"DATABASE_URL": site.postgres.url, "REDIS_URL": site.redis.url}
        site.workers = [Server(folder, **settings) for _ in range(workers)]
        for worker in site.workers:
            worker.program = [sys.executable, str(checkout / "manage.py")]
            stack.enter_context(worker)
        yield site


def cpu_seconds(pids: list[int]) -> float:
    """User and system time, over all threads."""
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


def memory_kb(pids: list[int]) -> float:
    return sum(psutil.Process(pid).memory_info().rss for pid in pids) / 1024
