"""Requests take turns, so that a crowd leaves play its connections and its share of the CPU.

Under ASGI, Django would start a thread for every request at once, and each would take a connection.
A slow kind of request has a lane of its own, so that it holds up only its like.

The pool's own queue is one for everything, so a move would wait behind a hundred sign-ups.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from accounts import visitors
from games import metrics

from . import probes, proxies
from .busy import busy

MOST_WAITING = 1000  # at each gate
PATIENCE_SECONDS = 45  # the proxy gives up at 60

# The pool keeps no connections for these, as it does for `REQUEST_LANES`.
LIGHT_LANES = {"static": 6, "probes": 6, "backups": 2}

# These give a route's lane by its name. Any other route is in "pages".
ROUTES = {
    "api:submit_order": "orders",
    **dict.fromkeys(("replay", "review", "shared_replay"), "replays"),
    **dict.fromkeys(("record", "api:get_record", "matches_csv"), "files"),
}
POSTED_ROUTES = {
    "download_data": "files",
    "admin:download_backup": "backups",  # It may take an hour, and gives its connection back first.
    **dict.fromkeys(  # Each of these hashes a password, or waits for the mail server.
        (
            "account_signup",
            "keep_account",
            "account_login",
            "account_reauthenticate",
            "account_email",
            "account_change_password",
            "account_reset_password",
            "account_reset_password_from_key",
            "delete_account",
            "become_owner",
            "admin:checklist",
            "admin:login",
            "admin:auth_user_password_change",
        ),
        "accounts",
    ),
}


@dataclass
class _Gate:
    places: asyncio.Semaphore
    requests: int = 0  # inside or waiting


class Lane:
    """A request passes three gates, each as wide as the lane: its browser's, its address's, and
    the lane's own. A flood therefore waits at its own gate, where it holds up nobody else, while
    a club behind one address may still use the whole lane.
    """

    def __init__(self, name: str, width: int) -> None:
        self._width = width
        self._gates: dict[tuple[str, ...], _Gate] = {}
        self._waiting = metrics.WAITING.labels(name)
        self._turned_away = metrics.TURNED_AWAY.labels(name)

    @asynccontextmanager
    async def turn(self, address: str, browser: str) -> AsyncIterator[bool]:
        """Yield False if the request has waited too long."""
        async with AsyncExitStack() as passed:
            try:
                with self._waiting.track_inprogress():
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        for key in ((address, browser), (address,), ()):
                            await passed.enter_async_context(self._through(key))
                admitted = True
            except TimeoutError:
                self._turned_away.inc()
                admitted = False
            yield admitted

    @asynccontextmanager
    async def _through(self, key: tuple[str, ...]) -> AsyncIterator[None]:
        gate = self._gates.setdefault(key, _Gate(asyncio.Semaphore(self._width)))
        if gate.requests >= self._width + MOST_WAITING:
            raise TimeoutError
        gate.requests += 1
        try:
            async with gate.places:
                yield
        finally:
            gate.requests -= 1
            if not gate.requests:
                del self._gates[key]


class Lanes:
    """This is not middleware, since a request keeps its connection until after the last one."""

    def __init__(self, handler: ASGIHandler) -> None:
        self._handler = handler
        widths = LIGHT_LANES | settings.REQUEST_LANES
        self._lanes = {name: Lane(name, width) for name, width in widths.items()}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        lane = self._lanes[lane_for(scope["method"], scope["path"])]
        # The query is left out, since it may not be UTF-8.
        request = ASGIRequest(scope | {"query_string": b""}, BytesIO())
        address = visitors.counted_as(proxies.visitor(request))
        async with lane.turn(address, _browser(request)) as admitted:
            if admitted:
                await self._handler(scope, receive, send)
            else:
                await self._handler.send_response(busy(request), send)


def _browser(request: HttpRequest) -> str:
    """It is not verified, since inventing one takes turns only from others at that address."""
    return (
        request.headers.get("Authorization")
        or request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        or request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    )


def lane_for(method: str, path: str) -> str:
    if path.startswith(settings.STATIC_URL):
        return "static"
    if path in probes.VIEWS:
        return "probes"
    try:
        route = resolve(path).view_name
    except Resolver404:
        return "pages"
    return (method == "POST" and POSTED_ROUTES.get(route)) or ROUTES.get(route, "pages")
