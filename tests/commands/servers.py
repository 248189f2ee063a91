"""`frenetic serve` in a process of its own, and its database as seen from outside."""

import re
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from tests.commands.visitors import Visitor
from tests.processes import FRENETIC, Process, run


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        done = run(FRENETIC, "migrate", "--data-dir", ".", cwd=folder)
        assert done.returncode == 0, done.stderr
        return Path(folder, "frenetic.sqlite3").read_bytes()


def migrated(data):
    """Gives a new data folder its tables, since migrating takes longer than most tests."""
    if not data.exists():
        data.mkdir(parents=True)
        (data / "frenetic.sqlite3").write_bytes(_empty_database())
    return data


class Server(Process):
    def __init__(self, folder, program=FRENETIC, first_run=False, port=0, **settings):
        self.data = folder / "village data"
        if not first_run and "DATABASE_URL" not in settings:
            migrated(self.data)
        command = (program, "serve", "--port", port, "--data-dir", self.data.name)
        super().__init__(*command, cwd=folder, **settings)

    @property
    def port(self):
        self.until_it_says("Press Ctrl+C")
        return int(re.search(r"is at http://127\.0\.0\.1:(\d+)/", self.output)[1])

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def visitor(self, **options):
        return Visitor(self.port, **options)

    def column(self, sql, *values):
        with closing(sqlite3.connect(self.data / "frenetic.sqlite3", timeout=20)) as database:
            database.create_function("earlier", 2, _earlier)
            with database:
                return [row[0] for row in database.execute(sql, values)]

    def event_types(self, match_id):
        sql = "SELECT type FROM games_matchevent WHERE match_id = ? ORDER BY sequence"
        return self.column(sql, match_id)

    def age_match(self, match_id, seconds):
        """As if the time had passed."""
        self.column(
            "UPDATE games_match SET clock_zero = earlier(clock_zero, ?1),"
            " deadline = earlier(deadline, ?1), moved_at = earlier(moved_at, ?1)"
            " WHERE id = ?2",
            seconds,
            match_id,
        )

    def age_pulse(self, seconds):
        self.column("UPDATE games_pulse SET beat_at = earlier(beat_at, ?)", seconds)


def _earlier(stored, seconds):
    return str(datetime.fromisoformat(stored) - timedelta(seconds=seconds))
