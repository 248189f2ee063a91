"""The drill's own way into the database: plain SQL, and none of the site's code."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import psycopg
from psycopg.rows import dict_row

Row = dict[str, Any]

_PATIENCE = 90  # seconds for PostgreSQL to come back
# A second settlement would overwrite the first one's mark, so each is noted as it commits.
# Those and the events are timed by the machine's clock, since the site's is set back.
_NOTE_SETTLEMENTS = """
ALTER TABLE games_matchevent ADD drill_at timestamptz DEFAULT clock_timestamp();
CREATE TABLE drill_settlement (match_id text, at timestamptz DEFAULT clock_timestamp());
CREATE FUNCTION drill_note() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN INSERT INTO drill_settlement VALUES (NEW.id); RETURN NULL; END';
CREATE TRIGGER drill_note AFTER UPDATE OF settled_at ON games_match
    FOR EACH ROW WHEN (NEW.settled_at IS NOT NULL) EXECUTE FUNCTION drill_note();
"""
_PLAY = "revision, sequence, snapshot, timing, clock_zero, deadline, moved_at"
_TAKE_BACK = f"""
WITH back AS (
    UPDATE games_match m SET ({_PLAY}) = (SELECT {_PLAY} FROM saved WHERE id = m.id)
    WHERE status = 'playing' AND revision > (SELECT revision FROM saved WHERE id = m.id)
    RETURNING id, sequence
), lost AS (
    DELETE FROM games_matchevent e USING back
    WHERE match_id = back.id AND e.sequence > back.sequence
)
SELECT id FROM back
"""


class Database:
    def __init__(self, url: str) -> None:
        self._url = url

    async def rows(self, query: str, *values: object) -> list[Row]:
        """Waits out an outage."""
        give_up = time.monotonic() + _PATIENCE
        while True:
            try:
                async with await self._connect() as connection:
                    cursor = await connection.execute(query, values or None)
                    return await cursor.fetchall() if cursor.description else []
            except psycopg.OperationalError:
                if time.monotonic() > give_up:
                    raise
                await asyncio.sleep(0.2)

    async def note_settlements(self) -> None:
        await self.rows(_NOTE_SETTLEMENTS)

    async def sequences(self, match_ids: Sequence[str]) -> dict[str, int]:
        rows = await self.rows("SELECT id, sequence FROM games_match WHERE id = ANY(%s)", match_ids)
        return {row["id"]: row["sequence"] for row in rows}

    async def wait_for_settlements(self, seconds: float) -> bool:
        """Whether every match that has ended by now is settled in time."""
        unsettled = (
            "SELECT 1 FROM games_match WHERE settled_at IS NULL AND ended_at < to_timestamp(%s)"
        )
        began = time.time()
        while await self.rows(unsettled, began):
            if time.time() > began + seconds:
                return False
            await asyncio.sleep(0.2)
        return True

    @asynccontextmanager
    async def settlement_held(self, seconds: float) -> AsyncIterator[bool]:
        """Stop the next settlement halfway, between places and tallies. Yields whether one came."""
        blocked = "SELECT 1 FROM pg_locks WHERE relation = 'games_tally'::regclass AND NOT granted"
        connection, give_up = await self._connect(), time.monotonic() + seconds
        try:
            await connection.execute("BEGIN; LOCK TABLE games_tally IN SHARE MODE")
            while not (held := await (await connection.execute(blocked)).fetchone()):
                if time.monotonic() > give_up:
                    break
                await asyncio.sleep(0.03)
            yield bool(held)
        finally:
            await connection.close()

    async def take_back(self, match_ids: Sequence[str], seconds: float) -> list[str]:
        """Lose what they commit in that time, as a failover would. Returns those that lost any."""
        async with await self._connect() as connection:
            await connection.execute("CREATE TEMP TABLE saved (LIKE games_match)")
            await connection.execute(
                "INSERT INTO saved SELECT * FROM games_match WHERE id = ANY(%s)", [match_ids]
            )
            await asyncio.sleep(seconds)
            async with connection.transaction():
                lock = "SELECT FROM games_match WHERE id = ANY(%s) FOR UPDATE"
                await connection.execute(lock, [match_ids])
                return [
                    row["id"] for row in await (await connection.execute(_TAKE_BACK)).fetchall()
                ]

    async def _connect(self) -> psycopg.AsyncConnection[Row]:
        return await psycopg.AsyncConnection.connect(
            self._url, autocommit=True, row_factory=dict_row, connect_timeout=5
        )
