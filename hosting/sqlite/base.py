"""Django's SQLite backend, whose transactions take turns and whose pages share connections."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from contextvars import ContextVar
from typing import Any
from weakref import WeakSet

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from core.writers import turns

MOST_SPARE = 8

# A page lasts a moment, and a new connection reads the whole schema. So pages pass theirs on.
on_a_page = ContextVar("on_a_page", default=False)
_spare: dict[object, list[sqlite3.Connection]] = defaultdict(list)  # by file


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cursors: WeakSet[sqlite3.Cursor] = WeakSet()  # a page's, on this connection

    def get_new_connection(self, conn_params: Any) -> Any:
        self.cursors.clear()
        if on_a_page.get():
            with suppress(IndexError):
                return _spare[self.settings_dict["NAME"]].pop()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: Any = None) -> Any:
        cursor = super().create_cursor(name)
        if on_a_page.get():
            self.cursors.add(cursor)
        return cursor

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
            if not self._pass_on():
                super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _pass_on(self) -> bool:
        spare = _spare[self.settings_dict["NAME"]]
        busy = self.in_atomic_block or self.connection.in_transaction
        if busy or not on_a_page.get() or len(spare) >= MOST_SPARE:
            return False
        for cursor in self.cursors:  # one left half read would hold the next page in the past
            cursor.close()
        spare.append(self.connection)
        return True

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            turns.give_up()
