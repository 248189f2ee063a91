"""Requests take turns, and one that cannot be served is told when to come back."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from ipaddress import ip_network

import pytest
from django.core.handlers.asgi import ASGIHandler
from django.db import OperationalError, ProgrammingError
from django.urls import get_resolver
from psycopg.errors import DiskFull
from psycopg_pool import PoolTimeout

from frenetic import lanes, settings
from frenetic.busy import server_error
from tests.production.environments import PRODUCTION, settings_with


class Held(ASGIHandler):
    """Serves nothing until it is let go."""

    def __init__(self):
        self.serving, self.free = [], asyncio.Event()

    async def __call__(self, scope, receive, send):
        self.serving.append(scope["path"])
        await self.free.wait()
        await send({"status": 200, "headers": []})


def crowd(*requests, in_all=False):
    """What was being served at once, or in all, and then each one's status, headers and body.

    A request is its method and path, and then perhaps its address and a header, as `name:value`.
    """

    async def visit(application, request):
        async def send(message):
            sent.append(message)

        sent, (method, path, *sender) = [], request.split()
        headers = [b"accept-language:es", *map(str.encode, sender[1:])]
        scope = {
            "method": method,
            "path": path,
            "query_string": b"not-utf-8=\xff",
            "client": (sender[0] if sender else "192.0.2.1", 1),
            "headers": [header.split(b":", 1) for header in headers],
        }
        await application(scope, None, send)
        return sent[0]["status"], dict(sent[0]["headers"]), sent[-1].get("body", b"").decode()

    async def together():
        application = lanes.Lanes(handler := Held())
        visits = asyncio.gather(*(visit(application, request) for request in requests))
        for _ in range(10):
            await asyncio.sleep(0)
        at_once = handler.serving.copy()
        handler.free.set()
        return handler.serving if in_all else at_once, await visits

    with ThreadPoolExecutor(1) as thread:  # Playwright may have left a loop in this one
        return thread.submit(asyncio.run, together()).result()


def test_a_crowd_signing_up_holds_up_only_its_like():
    others = ["GET /", "POST /api/v1/tables/abc/orders", "GET /readyz", "GET /static/css/a.css"]
    at_once, answers = crowd(*["POST /accounts/signup/"] * 100, *others)
    assert at_once.count("/accounts/signup/") == settings.REQUEST_LANES["accounts"]
    assert at_once[-4:] == [request.split()[1] for request in others]
    assert {status for status, *_ in answers} == {200}


@pytest.mark.parametrize(
    ("flooder", "other"),
    [
        ("192.0.2.1 cookie:frenetic_session={n}", "192.0.2.2"),
        ("192.0.2.1 x-forwarded-for:192.0.2.{n} cookie:frenetic_session={n}", "192.0.2.2"),
        ("::ffff:192.0.2.1 cookie:frenetic_session={n}", "::ffff:192.0.2.2"),
        ("2001:db8::{n}", "2001:db8:0:1::1"),
        ("10.0.0.1 x-forwarded-for:192.0.2.1", "10.0.0.1 x-forwarded-for:192.0.2.2"),
        ("192.0.2.1", "192.0.2.1 cookie:frenetic_csrf=a"),
        ("192.0.2.1 cookie:frenetic_session=a", "192.0.2.1 cookie:frenetic_session=b"),
        ("192.0.2.1 authorization:a", "192.0.2.1 authorization:b"),
    ],
)
def test_a_flood_neither_fills_the_lane_nor_keeps_another_waiting(
    monkeypatch, settings, flooder, other
):
    monkeypatch.setattr(lanes, "MOST_WAITING", 20)
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.1")]
    flood = [f"GET / {flooder.format(n=n)}" for n in range(50)]
    served, answers = crowd(*flood, f"GET /rules/ {other}", in_all=True)
    width = settings.REQUEST_LANES["pages"]
    assert served.index("/rules/") == width
    assert [status for status, *_ in answers] == [200] * (width + 20) + [503] * (30 - width) + [200]


@pytest.mark.parametrize("path", ["/static/css/base.css", "/healthz"])
def test_a_flood_of_what_is_cheap_takes_turns_too(path):
    at_once, _ = crowd(*[f"GET {path}"] * 100, "GET /")
    assert at_once == [path] * lanes.LIGHT_LANES[lanes.lane_for("GET", path)] + ["/"]


def test_a_missing_static_file_takes_no_connection(client, db, django_assert_num_queries):
    client.cookies[settings.SESSION_COOKIE_NAME] = "a" * 32
    with django_assert_num_queries(0):
        assert client.get("/static/css/missing.css").status_code == 404


def test_a_club_behind_one_address_has_the_whole_lane():
    at_once, answers = crowd(*(f"GET / 192.0.2.1 cookie:frenetic_session={n}" for n in range(300)))
    assert len(at_once) == settings.REQUEST_LANES["pages"]
    assert {status for status, *_ in answers} == {200}


@pytest.mark.parametrize("limit", ["MOST_WAITING", "PATIENCE_SECONDS"])
def test_those_who_cannot_wait_are_told_when_to_come_back(monkeypatch, limit):
    monkeypatch.setattr(lanes, limit, 0)
    width = settings.REQUEST_LANES["pages"]
    _, answers = crowd(*["GET /"] * (width + 1), "POST /friends/", "GET /api/v1/me")
    assert [status for status, *_ in answers] == [200] * width + [503] * 3
    page, form, program = answers[width:]
    assert all(b"Retry-After" in headers for _, headers, _ in (page, form, program))
    assert b"Refresh" in page[1] and b"Refresh" not in form[1]
    assert 'lang="es"' in page[2] and "The village is busy" not in page[2]
    assert "try_again" in program[2]


def test_every_route_that_has_a_lane_exists():
    for name in (*lanes.ROUTES, *lanes.POSTED_ROUTES):
        namespace, _, name = name.rpartition(":")
        resolver = get_resolver().namespace_dict[namespace][1] if namespace else get_resolver()
        assert name in resolver.reverse_dict


def test_requests_can_never_take_the_connections_that_play_needs():
    pool = settings_with(**PRODUCTION)["DATABASES"]["default"]["OPTIONS"]["pool"]
    assert pool["max_size"] - sum(settings.REQUEST_LANES.values()) >= settings.DATABASE_THREADS


@pytest.mark.parametrize(
    ("error", "cause", "status"),
    [(OperationalError, PoolTimeout(), 503), (ProgrammingError, None, 500), (KeyError, None, 500)],
)
def test_only_a_database_that_will_come_back_is_called_busy(rf, error, cause, status):
    try:
        raise error from cause
    except error:
        assert server_error(rf.get("/")).status_code == status


def sqlite_when_full():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.Error) as raised:
        database.executescript("PRAGMA max_page_count = 1; CREATE TABLE guests (name)")
    return raised.value


@pytest.mark.parametrize("cause", [sqlite_when_full, DiskFull])
def test_a_full_disk_is_named(rf, cause):
    try:
        raise OperationalError from cause()
    except OperationalError:
        response = server_error(rf.post("/play/guest/"))
    assert response.status_code == 503
    assert "disk is full" in response.text
