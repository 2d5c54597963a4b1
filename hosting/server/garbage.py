"""Collecting garbage in short pauses. One pause for everything takes 0.4 s at 2,000 sockets."""

import gc
from typing import Any

THRESHOLDS = (700, 5, 25)  # low, so that each collection has little to look at
THOROUGH_EVERY = 100  # full collections, each of which leaves about 0.25 MB for it


class Survivors:
    """Leaves what outlived one full collection out of the next ones, until a rare thorough one."""

    def __init__(self) -> None:
        self.collections = 0

    def __call__(self, phase: str, info: dict[str, Any]) -> None:
        if info["generation"] < 2:
            return
        if phase == "stop":
            gc.freeze()
            return
        self.collections += 1
        if self.collections % THOROUGH_EVERY == 0:
            gc.unfreeze()


def collect_in_short_pauses() -> None:
    gc.freeze()  # the code itself
    gc.set_threshold(*THRESHOLDS)
    gc.callbacks.append(Survivors())
