"""Django's PostgreSQL backend, quick to recover when the server has restarted."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        pool = self.pool  # type: ignore[attr-defined]
        if pool:
            try:
                pool.check_connection(connection)
            except psycopg.Error:
                # The rest are dead too. The pool's own check would try them one by one,
                # doubling its pause each time, until the request gave up.
                pool.putconn(connection)
                pool.drain()
                return super().get_new_connection(conn_params)
        return connection
