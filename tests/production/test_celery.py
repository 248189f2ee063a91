"""The worker and beat, with Compose's commands and settings."""

import json
from urllib.parse import urlsplit

import pytest
from django.db import connection

from benchmarks.rig.compose import recipes
from tests.processes import PROGRAMS, Process
from tests.production.test_compose import FILLED

pytestmark = [pytest.mark.stack, pytest.mark.django_db(transaction=True)]


def test_they_log_json_show_life_and_keep_their_connection(settings, tmp_path):
    database = urlsplit(settings.DATABASE_URL)._replace(path=connection.settings_dict["NAME"])

    def start(name):
        recipe = recipes(FILLED | {"WORKER_PROCESSES": "1", "LOG_LEVEL": "INFO"})[name]
        here = {
            "DATABASE_URL": database.geturl(),
            "REDIS_URL": settings.REDIS_URL,
            "FRENETIC_ALIVE_FILE": tmp_path / name,
            "PGAPPNAME": name,
        }
        program, *words = recipe.command
        return Process(PROGRAMS / program, *words, cwd=tmp_path, **recipe.settings | here)

    def backends_after_another_sweep():
        worker.until_it_says("succeeded", times=worker.output.count("succeeded") + 1)
        with connection.cursor() as cursor:
            cursor.execute("SELECT pid FROM pg_stat_activity WHERE application_name = 'worker'")
            return set(cursor.fetchall())

    with start("worker") as worker, start("beat") as beat:
        assert backends_after_another_sweep() & backends_after_another_sweep()

    for name, process in (("worker", worker), ("beat", beat)):
        assert (tmp_path / name).exists()
        loggers = [json.loads(line)["logger"] for line in process.output.splitlines()]
        assert "frenetic.celery" in loggers
