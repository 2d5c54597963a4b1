import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from core.commands import OfflineCommand
from games.learning.puzzles import collection, making

COUNT, SEED = 1080, 31
LEAST = 2 * len(collection.Theme)  # so that each theme has one besides the day's


class Command(OfflineCommand):
    help = "Find puzzles in bots' games. The defaults made those that the site ships with."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--count", type=int, default=COUNT)
        parser.add_argument("--seed", type=int, default=SEED)
        parser.add_argument("--out", type=Path, default=collection.FILE)

    def handle(self, *args: Any, count: int, seed: int, out: Path, **options: Any) -> None:
        if count < LEAST:
            raise CommandError(f"--count must be at least {LEAST}.")
        if not out.parent.is_dir():
            raise CommandError(f"There is no folder {out.parent} to write the puzzles in.")
        lines = []
        for puzzle in making.make(count, seed):
            lines.append(json.dumps(asdict(puzzle), separators=(",", ":")) + "\n")
            self.stderr.write(f"\rFound {len(lines):,} of {count:,}", str, ending="")
        self.stderr.write("")
        out.write_text("".join(lines))
        self.stdout.write(f"Wrote {out}")
