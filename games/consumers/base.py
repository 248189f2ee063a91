"""What every live page's socket does: check the login, keep a heartbeat, and limit its input."""

import asyncio
import json
import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum, StrEnum
from importlib import import_module
from itertools import count
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.utils import translation

from accounts.models import User
from games.background import in_thread
from games.referee import OrderRefusal
from games.screens.fragments import Fragment
from games.screens.refusals import reason

from .lag import WARM_UP, LagMeter
from .limits import MAX_MESSAGE_BYTES, Allowance

logger = logging.getLogger(__name__)

PING_SECONDS = 1.5
PINGS_PER_CHECK = 3

_PONG = re.compile(r'\s*\{\s*"pong"\s*:\s*([0-9]{1,10})\s*\}\s*')


class Closed(IntEnum):
    """Daphne lets an application close only with 1000, or 3000 to 4999."""

    LOGGED_OUT = 4401
    NOT_FOUND = 4404
    FLOODING = 4429


class PageConsumer(AsyncWebsocketConsumer):
    user: User

    def __init__(self) -> None:
        super().__init__()
        self.lag = LagMeter()
        self._allowance = Allowance()
        self.drawing = asyncio.Lock()  # the heartbeat redraws too, from its own task
        self._heartbeat: asyncio.Task[None] | None = None
        self._closing = False

    async def open(self) -> None:
        """Join groups, and send the page as it stands."""
        raise NotImplementedError

    async def check(self) -> None:
        """Every few seconds: make up for any message that was lost on the way here."""
        raise NotImplementedError

    async def handle(self, text: str) -> None:
        await self.refuse(OrderRefusal.MALFORMED)

    async def measured(self) -> None:
        """The round trip is known."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            with translation.override(_language(scope)):
                await super().__call__(scope, receive, send)
        finally:
            if self._heartbeat:  # here, as `disconnect` does not run after a handler raises
                self._heartbeat.cancel()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to its one shared thread, which delays the timing of claims.
        if not self._closing or message["type"] == "websocket.disconnect":
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()  # a refused handshake looks like an outage, and pages would retry it
        user = self.scope["user"]
        if not user or not user.is_authenticated:
            await self.shut(Closed.LOGGED_OUT)
            return
        self.user = user  # type: ignore[assignment]
        await self.open()
        if not self._closing:
            self._heartbeat = asyncio.create_task(self._beat())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._allowance.spend():
            flooded = self._allowance.flooded
            await (self.shut(Closed.FLOODING) if flooded else self.refuse(OrderRefusal.TOO_FAST))
        elif len(bytes_data or (text_data or "").encode()) > MAX_MESSAGE_BYTES:
            await self.refuse(OrderRefusal.TOO_LARGE)
        elif text_data is None:
            await self.refuse(OrderRefusal.MALFORMED)
        elif pong := _PONG.fullmatch(text_data):
            await self._pong(int(pong[1]))
        else:
            await self.handle(text_data)

    async def listen_to(self, group: str) -> None:
        self.groups = [group]  # Channels leaves these on disconnecting
        await self.channel_layer.group_add(group, self.channel_name)

    async def draw(self, fragments: Iterable[Fragment]) -> None:
        await self.send("".join(map(str, fragments)))

    async def tell(self, **message: object) -> None:
        await self.send(json.dumps(message))

    async def refuse(self, code: StrEnum, order_id: str | None = None) -> None:
        await self.tell(refused=code, id=order_id, text=reason(code))

    async def shut(self, code: Closed) -> None:
        self._closing = True
        await self.close(code.value)

    async def _pong(self, number: int) -> None:
        if self.lag.pong(number):
            if self.lag.samples < WARM_UP:
                await self.tell(ping=self.lag.ping())
            elif self.lag.samples == WARM_UP:
                await self.measured()

    async def _beat(self) -> None:
        for beat in count(1):
            await self.tell(ping=self.lag.ping())
            await asyncio.sleep(PING_SECONDS)
            if beat % PINGS_PER_CHECK == 0:
                try:
                    await self._check_in()
                except Exception:  # the database may be back by the next one
                    logger.exception("A socket's check failed")
            if self._closing:
                return

    async def _check_in(self) -> None:
        # Channels resolves the user once, so it would never notice a logout.
        if await in_thread(_logged_in, self.scope["session"].session_key):
            await self.check()
        else:
            await self.shut(Closed.LOGGED_OUT)


def _logged_in(session_key: str | None) -> bool:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return auth.get_user(request).is_authenticated


def _language(scope: Any) -> str:
    """The page passes its own, since sockets skip Django's middleware."""
    asked = parse_qs(scope["query_string"].decode("latin-1")).get("lang", [""])[0]
    with suppress(LookupError):
        return translation.get_supported_language_variant(asked)
    return settings.LANGUAGE_CODE
