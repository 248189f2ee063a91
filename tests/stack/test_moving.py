"""Moving an embedded site to PostgreSQL, by the commands in `docs/hosts/backup.md`."""

from contextlib import closing
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from django.db.utils import ConnectionHandler

from games.models import Match
from games.repair import checking
from tests.commands.servers import Server
from tests.commands.visitors import shown
from tests.processes import FRENETIC, run
from tests.upkeep.sites import all_rows
from tests.upkeep.test_backup import GOLDEN

pytestmark = [pytest.mark.stack, pytest.mark.django_db(transaction=True)]


def test_every_row_moves_and_players_go_on_without_logging_in_again(tmp_path):
    def frenetic(*arguments, **variables):
        finished = run(FRENETIC, *arguments, cwd=tmp_path, **variables)
        assert finished.returncode == 0, finished.stderr

    # The golden site has rows of every kind, and people join it on a real server.
    frenetic("restore", GOLDEN, "--data-dir", "village data")
    with Server(tmp_path) as old:
        dee, eli = (old.visitor().sign_up(name) for name in ("Dee", "Eli"))
        match_id = dee.start_match_with(eli)
    old.age_match(match_id, 3600)
    old.column("UPDATE games_pulse SET beat_at = datetime('now', '-3600 seconds')")
    frenetic("backup", "site.backup", "--data-dir", old.data)

    (machine := tmp_path / "new machine").mkdir()
    url = urlsplit(settings.DATABASE_URL)._replace(path=connection.settings_dict["NAME"]).geturl()
    moved = {"DATABASE_URL": url, "SECRET_KEY": (old.data / "secret-key").read_text()}
    frenetic("restore", "site.backup", "--data-dir", machine / "data", **moved)

    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": old.data / "frenetic.sqlite3"}
    with closing(ConnectionHandler({"default": sqlite})["default"]) as embedded:
        left_behind = all_rows(embedded)
    assert connection.vendor == "postgresql" and all_rows() == left_behind

    stopped = Match.objects.get(pk=match_id).deadline
    with Server(machine, **moved) as new:
        dee.port = new.port
        given_back = Match.objects.filter(pk=match_id, deadline__gt=stopped + timedelta(minutes=59))
        new.until(given_back.exists)
        with dee.socket(f"/ws/tables/{match_id}/") as socket:
            page = socket.until('id="frame"')
            assert shown(page, "countdown") == "turn"
            socket.move(page, "resign")
            socket.until('"accepted"')
        new.visitor().sign_up("Flo").start_match_with(dee)
    assert Match.objects.get(pk=match_id).ending == "resignation"
    assert {fault for _, fault in checking.check_all()} == {None}
