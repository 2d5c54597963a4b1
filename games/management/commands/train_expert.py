from pathlib import Path
from typing import Any

import numpy as np
from django.core.management.base import CommandError, CommandParser

from core.commands import OfflineCommand
from games.bots.expert.network import WEIGHTS_FILE
from games.bots.expert.training import train

ROUNDS, SEED = 5_000_000, 31
PROGRESS_REPORTS = 100


class Command(OfflineCommand):
    help = "Train Expert's network by self-play. The defaults made the weights that it ships with."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rounds", type=int, default=ROUNDS)
        parser.add_argument("--seed", type=int, default=SEED)
        parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)

    def handle(self, *args: Any, rounds: int, seed: int, out: Path, **options: Any) -> None:
        if rounds < 1 or seed < 0:
            raise CommandError("--rounds must be at least 1, and --seed at least 0.")
        if not out.parent.is_dir():
            raise CommandError(f"There is no folder {out.parent} to write the weights in.")
        reported = 0
        for played, weights in train(rounds, seed):
            if played - reported >= rounds / PROGRESS_REPORTS:
                reported = played
                self.stderr.write(f"Played {min(played, rounds):,} of {rounds:,} rounds", str)
            if played >= rounds:
                with out.open("wb") as file:
                    np.savez(file, *weights)
        self.stdout.write(f"Wrote {out}")
