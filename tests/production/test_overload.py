"""Requests take turns, and one that cannot be served is told when to come back."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.handlers.asgi import ASGIHandler
from django.db import OperationalError, ProgrammingError
from django.urls import get_resolver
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


def crowd(*requests):
    """What was being served at once, and then each one's status, headers and body."""

    async def visit(application, request):
        async def send(message):
            sent.append(message)

        sent, (method, path) = [], request.split()
        scope = {"method": method, "path": path, "headers": [(b"accept-language", b"es")]}
        await application(scope, None, send)
        return sent[0]["status"], dict(sent[0]["headers"]), sent[-1].get("body", b"").decode()

    async def together():
        application = lanes.Lanes(handler := Held())
        visits = asyncio.gather(*(visit(application, request) for request in requests))
        for _ in range(10):
            await asyncio.sleep(0)
        at_once = handler.serving.copy()
        handler.free.set()
        return at_once, await visits

    with ThreadPoolExecutor(1) as thread:  # Playwright may have left a loop in this one
        return thread.submit(asyncio.run, together()).result()


def test_a_crowd_signing_up_holds_up_only_its_like():
    others = ["GET /", "POST /api/v1/tables/abc/orders", "GET /readyz", "GET /static/css/a.css"]
    at_once, answers = crowd(*["POST /accounts/signup/"] * 100, *others)
    assert at_once.count("/accounts/signup/") == settings.REQUEST_LANES["accounts"]
    assert at_once[-4:] == [request.split()[1] for request in others]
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
