"""Telling a full disk from a database's other errors."""

import errno
import sqlite3

from psycopg.errors import DiskFull

# With no room for its shared memory, SQLite cannot even read, and says only "disk I/O error".
_ON_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")


def is_full(error: BaseException) -> bool:
    cause = error.__cause__ or error  # Django wraps the driver's error
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "") in _ON_SQLITE
    if isinstance(cause, OSError):
        return cause.errno == errno.ENOSPC
    return isinstance(cause, DiskFull)
