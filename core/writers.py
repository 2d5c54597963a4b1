"""Who writes next on SQLite, which has one writer at a time.

Left to itself, SQLite has those who wait sleep ever longer between tries, so a stream of pages
keeps a move out. Here a process's threads take turns instead, and moves go first.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

GIVES_WAY_SECONDS = 1.0  # at most, so that pages are still saved when moves never let up


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._taken = False
        self._moves = 0  # waiting or under way
        self._thread = threading.local()

    def serve_moves(self) -> None:
        """Call on the moves' thread."""
        self._thread.moves = True

    def serves_moves(self) -> bool:
        return getattr(self._thread, "moves", False)

    @contextmanager
    def expecting_move(self) -> Iterator[None]:
        with self._changed:
            self._moves += 1
        try:
            yield
        finally:
            with self._changed:
                self._moves -= 1
                if not self._moves:
                    self._changed.notify_all()

    def take(self, patience: float) -> bool:
        """False if it has not come after this many seconds."""
        with self._changed:
            if not self.serves_moves():
                self._changed.wait_for(lambda: not (self._moves or self._taken), GIVES_WAY_SECONDS)
            if not self._changed.wait_for(lambda: not self._taken, patience):
                return False
            self._taken = True
            return True

    def give_up(self) -> None:
        with self._changed:
            self._taken = False
            self._changed.notify_all()


turns = Turns()
