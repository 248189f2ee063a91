"""Django's PostgreSQL backend, but quick to get over a restart of the server.

The pool's own check costs a round trip, and sleeps 1, 2 and 4 s between dead connections.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any  # Django's stubs lack it

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # The pool's own check costs a round trip, and sleeps 1, 2, 4 s between dead connections.
        connection = super().get_new_connection(conn_params)
        while self.pool and _hung_up(connection):
            connection.close()
            self.pool.putconn(connection)  # The pool then replaces it.
            connection = super().get_new_connection(conn_params)
        return connection


def _hung_up(connection: psycopg.Connection[Any]) -> bool:
    """Reads what has already arrived, and never waits."""
    try:
        connection.pgconn.consume_input()  # the server's parting message
        connection.pgconn.consume_input()  # the end of the stream
    except psycopg.OperationalError:
        return True
    return False
