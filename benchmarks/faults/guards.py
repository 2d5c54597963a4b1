"""The guards that the drill can be run without, to show that it would miss none of them."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.server import ROOT

NOT_CODE = shutil.ignore_patterns(".*", "__pycache__", "data", "docs", "node_modules")


class Guard(NamedTuple):
    path: str
    code: str
    without: str
    shows_as: str  # part of the finding that its absence should bring

    def removed_from(self, source: str) -> str:
        if source.count(self.code) != 1:
            raise SystemExit(f"{self.path} no longer has this exactly once: {self.code}")
        return source.replace(self.code, self.without)


JOBS = "core/jobs/running.py"
GUARDS = {
    "version": Guard(
        "games/services/moves.py",
        "if version != table.game.version:",
        "if False:",
        "moves stored twice, or that nobody made",
    ),
    "lock": Guard(
        "games/services/change.py", "load(game_id, lock=True)", "load(game_id)", "not stored"
    ),
    "outage": Guard(
        "games/live/clock.py", "serve_next(self.uptime.look())", "serve_next()", "turns timed out"
    ),
    "claim": Guard(
        JOBS,
        "unclaimed = _unchanged(job)",
        "unclaimed = Job.objects.filter(pk=job.pk)",
        "mails sent again",
    ),
    "atomic": Guard(
        JOBS,
        "with transaction.atomic():\n        if _finish(job):\n            task.run(",
        "if True:\n        if _finish(job):\n            task.run(",
        "atomic jobs half done",
    ),
    "lease": Guard(
        JOBS, "(task.lease if task else FIRST_WAIT)", "timedelta(days=36_500)", "jobs lost"
    ),
    "record": Guard(
        JOBS, "        _finish_patiently(job)", "        _finish(job)", "mails sent again"
    ),
}


@contextmanager
def code_without(name: str | None) -> Iterator[Path]:
    """A temporary copy of the code that lacks this guard. With no name, the code itself."""
    if name is None:
        yield ROOT
        return
    guard = GUARDS[name]
    with tempfile.TemporaryDirectory(prefix="thirtyone-unguarded-") as folder:
        copy = Path(shutil.copytree(ROOT, Path(folder) / "code", ignore=NOT_CODE))
        source = copy / guard.path
        source.write_text(guard.removed_from(source.read_text()))
        yield copy
