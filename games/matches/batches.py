"""Storing many tables' versions in one transaction. On PostgreSQL it is one prepared statement."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import connection, transaction

from games.models import formats

from .versions import Version
from .writing import numbered_events, write

# A row that is locked is skipped, so that no table waits for another and no two servers deadlock.
_STORE = f"""
WITH sent AS (
    SELECT sent.*
    FROM jsonb_to_recordset(%s::jsonb) AS sent (
        id text, revision int, timing jsonb, deadline timestamptz, moved_at timestamptz,
        snapshot jsonb, sequence int, events jsonb
    ), LATERAL (
        SELECT FROM games_match WHERE id = sent.id AND revision = sent.revision - 1
        FOR NO KEY UPDATE SKIP LOCKED
    ) AS unchanged
), updated AS (
    UPDATE games_match AS match
    SET revision = sent.revision, timing = sent.timing, deadline = sent.deadline,
        moved_at = sent.moved_at, snapshot = coalesce(sent.snapshot, match.snapshot),
        sequence = coalesce(sent.sequence, match.sequence)
    FROM sent WHERE match.id = sent.id
), added AS (
    INSERT INTO games_matchevent (match_id, sequence, deal, type, data, format, created_at)
    SELECT id, event.sequence, deal, type, data, {formats.FORMAT}, moved_at
    FROM sent, jsonb_to_recordset(events) AS event (sequence int, deal int, type text, data jsonb)
)
SELECT id FROM sent
"""
# The planner takes every batch for a hundred rows, and would read a small table whole.
_BY_KEY_ONLY = (
    "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;"
    " SET jit = off; SET plan_cache_mode = force_generic_plan"
)


class BatchWriter:
    """For one thread, whose connection it keeps."""

    def __init__(self) -> None:
        self._cursor: psycopg.Cursor[Any] | None = None

    def store(self, versions: Sequence[Version]) -> set[str]:
        """The ids of the matches that were stored. No two versions may be of one match."""
        if self._cursor is None and connection.vendor != "postgresql":
            with transaction.atomic():
                return {version.match_id for version in versions if write(version)}
        cursor = self._cursor = self._cursor or _connect().cursor()
        batch = b"[%s]" % b",".join(map(_as_json, versions))
        return {row[0] for row in cursor.execute(_STORE, [batch.decode()]).fetchall()}

    def close(self) -> None:
        connection.close()
        if self._cursor:
            self._cursor.connection.close()
            self._cursor = None


def _connect() -> psycopg.Connection[Any]:
    """Not Django's, which prepares nothing, and would carry these settings back to the pool."""
    ours = {"cursor_factory": psycopg.Cursor, "prepare_threshold": 0, "autocommit": True}
    opened = psycopg.connect(**connection.get_connection_params() | ours)
    opened.execute(_BY_KEY_ONLY, prepare=False)
    return opened


def _as_json(version: Version) -> bytes:
    """Put together by hand, as its parts are JSON already, and none of it is a player's text."""
    state = version.referee.state
    head = (
        f'{{"id":"{version.match_id}","revision":{version.revision},'
        f'"deadline":"{version.deadline}","moved_at":"{version.moved_at}","timing":'
    ).encode() + version.timing_json
    if not version.events_json:
        return head + b"}"
    events = b",".join(
        b'{"sequence":%d,"deal":%d,"type":"%s","data":%s}' % (sequence, deal, kind.encode(), data)
        for sequence, deal, kind, data in numbered_events(version)
    )
    snapshot = formats.STATE.dump_json(state)
    return b'%s,"sequence":%d,"snapshot":%s,"events":[%s]}' % (
        head,
        state.sequence,
        snapshot,
        events,
    )
