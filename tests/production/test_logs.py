"""Real failures, as production would log them."""

import io
import json
import logging
import re
import sqlite3
import traceback

import pytest
from django.db import IntegrityError, OperationalError, transaction
from django.urls import get_resolver, reverse

from frenetic.logs.lines import JsonFormatter, PlainFormatter
from frenetic.logs.repeats import SkipRepeats
from frenetic.logs.scrubbing import scrub
from games import tasks
from games.engine import Card, parse_card
from games.matches import settlement
from games.models import Breakdown, Match
from tests.positions import JUNK
from tests.processes import CHECKOUT
from tests.tables import table_with

logger = logging.getLogger(__name__)
KEY = "K3Y-k3y"


class Log(io.StringIO):
    @property
    def last(self):
        return [json.loads(line) for line in self.getvalue().splitlines()][-1]


@pytest.fixture
def log():
    handler = logging.StreamHandler(Log())
    handler.setFormatter(JsonFormatter())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def test_a_broken_match_is_named_and_its_hands_are_not(db, monkeypatch, log):
    table = table_with(*JUNK[:2])
    monkeypatch.setattr(settlement, "settle", lambda _: parse_card("B9 and a secret"))

    assert "a secret" in str(tasks.settle.apply([table.id]).result)
    assert Breakdown.objects.exists()
    assert "a secret" not in log.getvalue()
    error = log.last["errors"][0]
    assert error["notes"] == [f"In match {table.id}."]
    assert any("games/tasks.py" in frame for frame in error["frames"])


@pytest.mark.stack
def test_a_row_that_postgresql_quotes_is_left_out(db, log):
    table = table_with(*JUNK[:2])
    with pytest.raises(IntegrityError, match="Failing row") as raised, transaction.atomic():
        Match.objects.filter(pk=table.id).update(deadline=None)
    logger.error("Failed: %s", raised.value, exc_info=raised.value)

    assert table.id not in log.getvalue()
    cause = log.last["errors"][1]
    assert (cause["sqlstate"], cause["table"]) == ("23514", "games_match")
    assert cause["constraint"] in str(raised.value)


def paths_with_keys():
    """Of every route that takes free text, so that a new one is caught."""
    routes = get_resolver().reverse_dict
    for name in filter(lambda name: isinstance(name, str), routes):
        [(_, parameters), *_], *_ = routes[name]
        plain = "_id|pk|position|deal|day|stage|habit"
        if keys := [each for each in parameters if not re.search(plain, each)]:
            ids = dict.fromkeys(parameters, "1")
            yield reverse(name, kwargs=ids | dict.fromkeys(keys, KEY) | _user_part(keys))


def _user_part(keys):
    return {"uidb36": "1"} if "uidb36" in keys else {}


def test_a_page_that_fails_is_logged_without_the_key_in_its_path(db, client, monkeypatch, log):
    monkeypatch.setattr(
        "games.moderation.middleware.BarredMiddleware.process_view", lambda *_: int(KEY)
    )
    client = type(client)(raise_request_exception=False)
    paths = list(paths_with_keys())
    assert len(paths) >= 4
    for path in paths:
        client.get(path, {"next": path})
        assert log.last["status"] == 500 and "/[hidden]/" in log.last["path"]
    assert KEY not in log.getvalue()


def test_the_proxy_hides_the_same_paths():
    pattern = re.search(r'request>uri regexp "(.+?)"', (CHECKOUT / "deploy/Caddyfile").read_text())
    for path in paths_with_keys():
        assert KEY not in re.sub(pattern[1], "", f"{path}?next={KEY}")


def test_a_traceback_given_as_a_message_keeps_only_its_frames(log):
    try:
        {}[KEY]
    except KeyError:
        logger.error(traceback.format_exc())
    assert KEY not in log.getvalue()
    assert log.last["frames"][0].startswith(__file__)


def test_a_connections_failure_is_quoted(log):
    logger.warning("Lost it: %s", ConnectionRefusedError(111, "Connection refused"))
    assert log.last["message"] == "Lost it: ConnectionRefusedError: [Errno 111] Connection refused"


def test_a_plain_line_says_that_the_disk_is_full_and_in_which_match():
    error = OperationalError("database or disk is full")
    error.__cause__ = sqlite3.OperationalError(*error.args)
    error.add_note("In match b7kqh2m9xd.")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})
    assert PlainFormatter().format(record).splitlines()[-2:] == [
        "django.db.utils.OperationalError: database or disk is full",
        "In match b7kqh2m9xd.",
    ]


def test_a_message_that_cannot_be_formatted_keeps_its_arguments_to_itself():
    record = logging.makeLogRecord({"msg": "%d cards", "args": (KEY,)})
    assert json.loads(JsonFormatter().format(record))["message"] == "%d cards"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("No rediss://:hu@sh@redis:6379/0", "No rediss://[hidden]@redis:6379/0"),
        ("host=db password=hush user=ada", "host=db password=[hidden] user=ada"),
        ("GET /accounts/login/?next=%2Fjoin%2FABC234", "GET /accounts/login/?[hidden]"),
        ("Authorization: Bearer hush", "Authorization: Bearer [hidden]"),
        ("Token fv_hu-sh_1 failed", "Token [hidden] failed"),
        (f"Session {'k7' * 16}", "Session [hidden]"),
        (f"Seed {bytes(range(32)).hex()}", "Seed [hidden]"),
        (f"Seed {bytes(range(32))}", "Seed [hidden]"),
        ("Refused: {'ada@example.org': 550}", "Refused: {'[hidden]': 550}"),
        (f"{Card.SWAP_HANDS!r} H12,B1", "<Card.[hidden]: '[hidden]'> [hidden],[hidden]"),
        ("Exception in callback send('<li>')", "Exception in callback send[hidden]"),
        ("Match b7kqh2m9xd is late. Why? It is 10.0.0.1:80", None),
    ],
)
def test_secrets_are_known_by_their_shape(text, left):
    assert scrub(text) == (left or text)


def test_the_sites_own_secrets_are_known_by_heart(settings):
    settings.SECRET_KEY, settings.METRICS_TOKEN, settings.EMAIL_HOST_PASSWORD = "k!", "t!", "m!"
    settings.DATABASE_URL, settings.REDIS_URL = "postgres://a:p%21@db/x", "redis://:r!@redis"
    settings.TWO_FACTOR_KEY = "f!"
    assert scrub("k! t! m! p! p%21 r! f!") == " ".join(["[hidden]"] * 7)


def test_a_complaint_is_repeated_only_every_ten_seconds():
    seldom = SkipRepeats()
    said = [(1, 100), (1, 101), (2, 101), (1, 109), (1, 110)]
    records = [logging.makeLogRecord({"lineno": line, "created": time}) for line, time in said]
    assert [seldom.filter(record) for record in records] == [True, False, True, False, True]
