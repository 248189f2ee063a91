"""Requests take turns, so that a crowd leaves play its connections and its share of the CPU.

Under ASGI, Django would start a thread for every request at once, and each would take a connection.
A slow kind of request has a lane of its own, so that it holds up only its like.
"""

import asyncio
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.urls import Resolver404, resolve

from games import metrics

from . import probes
from .busy import busy

MOST_WAITING = 1000  # in each lane
PATIENCE_SECONDS = 45  # the proxy gives up at 60

# By the names of their routes. Anything else is in "pages".
ROUTES = {
    "api:submit_order": "orders",
    **dict.fromkeys(("replay", "review", "shared_replay"), "replays"),
    **dict.fromkeys(("record", "api:get_record", "matches_csv"), "files"),
}
POSTED_ROUTES = {
    "download_data": "files",
    **dict.fromkeys(  # each hashes a password, or waits for the mail server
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
            "admin:login",
            "admin:password_change",
            "admin:auth_user_password_change",
        ),
        "accounts",
    ),
}


class Lane:
    def __init__(self, name: str, width: int) -> None:
        self._places = asyncio.Semaphore(width)
        self._waiting = 0
        self._turned_away = metrics.TURNED_AWAY.labels(name)
        metrics.WAITING.labels(name).set_function(lambda: self._waiting)

    async def enter(self) -> bool:
        """In order of arrival. False if the wait is too long; otherwise call `leave`."""
        self._waiting += 1
        try:
            async with asyncio.timeout(PATIENCE_SECONDS if self._waiting <= MOST_WAITING else 0):
                return await self._places.acquire()
        except TimeoutError:
            self._turned_away.inc()
            return False
        finally:
            self._waiting -= 1

    def leave(self) -> None:
        self._places.release()


class Lanes:
    """Around the handler, since a request keeps its connection until after the last middleware."""

    def __init__(self, handler: ASGIHandler) -> None:
        self._handler = handler
        self._lanes = {name: Lane(name, width) for name, width in settings.REQUEST_LANES.items()}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        name = lane_for(scope["method"], scope["path"])
        if name is None:
            await self._handler(scope, receive, send)
        elif await self._lanes[name].enter():
            try:
                await self._handler(scope, receive, send)
            finally:
                self._lanes[name].leave()
        else:
            await self._handler.send_response(busy(ASGIRequest(scope, BytesIO())), send)


def lane_for(method: str, path: str) -> str | None:
    """None for what must never wait."""
    if path.startswith(settings.STATIC_URL) or path in probes.VIEWS:
        return None
    try:
        route = resolve(path).view_name
    except Resolver404:
        return "pages"
    return (method == "POST" and POSTED_ROUTES.get(route)) or ROUTES.get(route, "pages")
