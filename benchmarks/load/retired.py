"""What release 1.0.0 offered, and only other programs use. `core.moved` gives the old name."""

import json

from benchmarks.load import scenes

DRAWN, SEASONS = scenes.DRAWN, 60


def prepare() -> None:
    print(json.dumps(scenes.secretary(SEASONS)))
