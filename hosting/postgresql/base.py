"""Django's PostgreSQL backend, with a connection spared for moves, and quick to recover when the
server has restarted."""

from functools import cache
from threading import Semaphore
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from core.writers import turns


@cache
def _beside_moves(pool: Any) -> Semaphore:
    """Pages that wait for a lock keep their connections, and could otherwise take them all."""
    return Semaphore(pool.max_size - 1)


class DatabaseWrapper(base.DatabaseWrapper):
    _counted_in: Semaphore | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool  # type: ignore[attr-defined]
        if not pool:
            return super().get_new_connection(conn_params)
        if not (turns.serves_moves() or self._counted_in):
            if not _beside_moves(pool).acquire(timeout=pool.timeout):
                raise psycopg.OperationalError("Every connection to the database is in use.")
            self._counted_in = _beside_moves(pool)
        try:
            return self._living_connection(pool, conn_params)
        except BaseException:
            self._uncount()
            raise

    def _living_connection(self, pool: Any, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        try:
            pool.check_connection(connection)
        except psycopg.Error:
            # The rest are dead too. The pool's own check would try them one by one,
            # doubling its pause each time, until the request gave up.
            pool.putconn(connection)
            pool.drain()
            return super().get_new_connection(conn_params)
        return connection

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._uncount()

    def _uncount(self) -> None:
        if self._counted_in:
            self._counted_in.release()
            self._counted_in = None
