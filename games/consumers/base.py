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

from .inbox import Arrival, Inbox
from .lag import WARM_UP, LagMeter
from .limits import MAX_MESSAGE_BYTES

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
        self.drawing = asyncio.Lock()  # the heartbeat redraws too, from its own task
        self._group = ""
        self._heartbeat: asyncio.Task[None] | None = None
        self._closing = asyncio.Event()

    async def open(self) -> None:
        """Join groups, and send the page as it stands."""
        raise NotImplementedError

    async def check(self) -> None:
        """Every few seconds: make up for any message that was lost on the way here."""
        raise NotImplementedError

    async def handle(self, text: str, arrival: Arrival) -> None:
        await self.refuse(OrderRefusal.MALFORMED)

    async def measured(self) -> None:
        """The round trip is known."""

    async def closed(self) -> None:
        """The socket has gone, for whatever reason, and its heartbeat has stopped."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        inbox = Inbox()
        reader = asyncio.create_task(inbox.fill(receive, lambda: self.shut(Closed.FLOODING)))
        try:
            with translation.override(_language(scope)):
                await super().__call__(scope, inbox.get, send)
        finally:  # here, as `disconnect` does not run after a handler raises
            reader.cancel()
            await self._clear_up()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to its one shared thread, which delays the timing of claims.
        if not self._closing.is_set() or message["type"] == "websocket.disconnect":
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()  # a refused handshake looks like an outage, and pages would retry it
        user = self.scope["user"]
        if not user or not user.is_authenticated:
            await self.shut(Closed.LOGGED_OUT)
            return
        self.user = user  # type: ignore[assignment]
        await self.open()
        if not self._closing.is_set():
            self._heartbeat = asyncio.create_task(self._beat())

    async def websocket_receive(self, message: Any) -> None:
        text, arrival = message.get("text"), message["arrival"]
        if not arrival.allowed:
            await self.refuse(OrderRefusal.TOO_FAST)
        elif len(message["bytes"] if text is None else text.encode()) > MAX_MESSAGE_BYTES:
            await self.refuse(OrderRefusal.TOO_LARGE)
        elif text is None:
            await self.refuse(OrderRefusal.MALFORMED)
        elif pong := _PONG.fullmatch(text):
            await self._pong(int(pong[1]), arrival)
        else:
            await self.handle(text, arrival)

    async def listen_to(self, group: str) -> None:
        self._group = group
        await self.channel_layer.group_add(group, self.channel_name)

    async def draw(self, fragments: Iterable[Fragment]) -> None:
        await self.send("".join(map(str, fragments)))

    async def tell(self, **message: object) -> None:
        await self.send(json.dumps(message))

    async def refuse(self, code: StrEnum, order_id: str | None = None) -> None:
        await self.tell(refused=code, id=order_id, text=reason(code))

    async def shut(self, code: Closed) -> None:
        if not self._closing.is_set():
            self._closing.set()
            await self.close(code.value)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # The heartbeat or the inbox may close the socket while a handler is still at work.
        if not self._closing.is_set():
            await super().send(*args, **kwargs)

    async def _clear_up(self) -> None:
        self._closing.set()
        if self._heartbeat:
            # Not cancelled: its thread would go on, and could renew a lease already given up.
            await asyncio.wait([self._heartbeat])
        await self.closed()
        if self._group:
            await self.channel_layer.group_discard(self._group, self.channel_name)

    async def _pong(self, number: int, arrival: Arrival) -> None:
        if self.lag.pong(number, arrival.monotonic_ms):
            if self.lag.samples < WARM_UP:
                await self.tell(ping=self.lag.ping())
            elif self.lag.samples == WARM_UP:
                await self.measured()

    async def _beat(self) -> None:
        for beat in count(1):
            await self.tell(ping=self.lag.ping())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), PING_SECONDS)
                return
            if beat % PINGS_PER_CHECK == 0:
                try:
                    await self._check_in()
                except Exception:  # the database may be back by the next one
                    logger.exception("A socket's check failed")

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
