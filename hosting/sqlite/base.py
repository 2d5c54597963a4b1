"""Django's SQLite backend, whose transactions take turns and whose pages share connections."""

import sqlite3
from collections import defaultdict, deque
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from core.writers import turns

MOST_SPARE = 8

# By file. A new connection reads the whole schema, which costs more than many a page.
_spare: dict[str, deque[sqlite3.Connection]] = defaultdict(lambda: deque(maxlen=MOST_SPARE))


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def get_new_connection(self, conn_params: Any) -> Any:
        with suppress(IndexError):
            return _spare[str(self.settings_dict["NAME"])].pop()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: Any = None) -> Any:
        cursor = super().create_cursor(name)
        self.cursors.add(cursor)
        return cursor

    def pass_on(self) -> None:
        """Leave the connection for another thread, unless anything is amiss with it."""
        if self.connection is None or self.is_in_memory_db():
            return
        if not (self.connection.in_transaction or self.errors_occurred):
            for cursor in self.cursors:  # one left half read would hold the next page in the past
                cursor.close()
            self.cursors.clear()
            _spare[str(self.settings_dict["NAME"])].append(self.connection)
            self.connection = None

    def _start_transaction_under_autocommit(self) -> None:
        if not turns.take(self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self.has_turn = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django's last step out of a transaction, before it runs what waited for the commit."""
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if autocommit:
            self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            turns.give_up()
