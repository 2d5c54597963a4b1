import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from core.commands import OfflineCommand
from games.learning import guide
from games.learning.guide import making

ROUNDS, SEED = 25_000, 31


class Command(OfflineCommand):
    help = (
        "Work out the strategy guide's figures. The defaults made those that the site ships with."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rounds", type=int, default=ROUNDS)
        parser.add_argument("--seed", type=int, default=SEED)
        parser.add_argument("--out", type=Path, default=guide.FILE)

    def handle(self, *args: Any, rounds: int, seed: int, out: Path, **options: Any) -> None:
        if rounds < 1:
            raise CommandError("--rounds must be at least 1.")
        if not out.parent.is_dir():
            raise CommandError(f"There is no folder {out.parent} to write the figures in.")
        out.write_text(json.dumps(asdict(making.make(rounds, seed))) + "\n")
        self.stdout.write(f"Wrote {out}")
