"""What every live page's socket does: check the login, keep a heartbeat, and limit its input."""

import asyncio
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum
from itertools import count
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import User
from games.background import in_thread
from games.matches import announce
from games.referee import OrderRefusal
from games.screens.fragments import Fragment
from games.screens.refusals import reason

from .chores import Chore, Chores
from .inbox import Arrival, Inbox
from .lag import WARM_UP, LagMeter
from .limits import MAX_MESSAGE_BYTES
from .logins import Closed, check_in

PING_SECONDS = 1.5
PINGS_PER_CHECK = 3
PINGS_PER_REVIEW = 18

_PONG = re.compile(r'\s*\{\s*"pong"\s*:\s*([0-9]{1,10})\s*\}\s*')


class PageConsumer(AsyncWebsocketConsumer):
    user: User

    def __init__(self) -> None:
        super().__init__()
        self.lag = LagMeter()
        self.chores = Chores()
        self._login_checks = Chores()  # apart, so that a ban never waits for a redraw
        self._session_mark: str | None = None
        self._groups: list[str] = []
        self._shown: dict[str, str] = {}
        self._heartbeat: asyncio.Task[None] | None = None
        self._closing = asyncio.Event()

    async def open(self) -> None:
        """Join groups, and send the page as it stands."""
        raise NotImplementedError

    async def check(self) -> None:
        """Every few seconds: make up for any message that was lost on the way here."""
        raise NotImplementedError

    async def review(self) -> None:
        """Look again at the user's right to be here, and at all that is not the game itself."""
        await self.check()

    async def handle(self, text: str, arrival: Arrival) -> None:
        await self.refuse(OrderRefusal.MALFORMED)

    async def measured(self) -> None:
        """The round trip is known."""

    async def closed(self) -> None:
        """The socket has gone, for whatever reason, and its chores have stopped."""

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
        if user_id := await self.log_in():
            await self.listen_to(announce.user_group(user_id))  # before checking, to miss no ban
            await self.check_in()
        if not self._closing.is_set():
            timezone.activate(self.user.time_zone or settings.TIME_ZONE)
            await self.open()
        if not self._closing.is_set():
            self._heartbeat = asyncio.create_task(self._beat())

    async def log_in(self) -> int | None:
        """The user's id, or else close the socket."""
        user = self.scope["user"]
        if not user or not user.is_authenticated:
            await self.shut(Closed.LOGGED_OUT)
            return None
        self._session_key = self.scope["session"].session_key
        self._session_mark = announce.session_mark(self._session_key)
        return int(user.pk)

    async def user_changed(self, message: dict[str, Any]) -> None:
        if message["ended_session"] == self._session_mark:
            await self.shut(Closed.LOGGED_OUT)
        else:
            self._check_in_and(self.review)

    async def page_changed(self, message: dict[str, Any]) -> None:
        self.chores.add(self.review)

    async def chat_changed(self, message: dict[str, Any]) -> None:
        self.chores.add(self.review)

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
        self._groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def draw(self, fragments: Iterable[Fragment | str]) -> None:
        await self.send("".join(map(str, fragments)))

    async def show(self, parts: Mapping[str, str]) -> None:
        """Send those of these rendered fragments that the page does not have already."""
        changed = [html for name, html in parts.items() if self._shown.get(name) != html]
        self._shown |= parts
        if changed:
            await self.send("".join(changed))

    async def tell(self, **message: object) -> None:
        await self.send(json.dumps(message))

    async def refuse(self, code: StrEnum, order_id: str | None = None) -> None:
        await self.tell(refused=code, id=order_id, text=reason(code))

    async def send_away(self, path: str, code: Closed) -> None:
        await self.tell(go=path)
        await self.shut(code)

    async def shut(self, code: Closed) -> None:
        if not self._closing.is_set():
            self._closing.set()
            await self.close(code.value)

    async def stays_open(self, seconds: float) -> bool:
        """Wait that long, unless the socket closes first."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._closing.wait(), seconds)
        return not self._closing.is_set()

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # A chore or the inbox may close the socket while a handler is still at work.
        if not self._closing.is_set():
            with suppress(Disconnected):  # the page has closed it, and Daphne has yet to say so
                await super().send(*args, **kwargs)

    async def _clear_up(self) -> None:
        self._closing.set()
        if self._heartbeat:
            await asyncio.wait([self._heartbeat])
        await self._login_checks.stop()
        await self.chores.stop()
        await self.closed()
        for group in self._groups:
            await self.channel_layer.group_discard(group, self.channel_name)

    async def _pong(self, number: int, arrival: Arrival) -> None:
        if self.lag.pong(number, arrival.monotonic_ms):
            if self.lag.samples < WARM_UP:
                await self.tell(ping=self.lag.ping())
            elif self.lag.samples == WARM_UP:
                await self.measured()

    async def _beat(self) -> None:
        for beat in count(1):
            await self.tell(ping=self.lag.ping())
            if not await self.stays_open(PING_SECONDS):
                return
            if beat % PINGS_PER_CHECK == 0:
                self._check_in_and(self.check)
            if beat % PINGS_PER_REVIEW == 0:
                self.chores.add(self.review)

    def _check_in_and(self, chore: Chore) -> None:
        self._login_checks.add(self.check_in)
        self.chores.add(self._login_checks.done, chore)

    async def check_in(self) -> None:
        """Refresh `user`, or else close the socket."""
        verdict = await in_thread(check_in, self._session_key)
        if isinstance(verdict, User):
            self.user = verdict
        elif verdict is Closed.BARRED:
            await self.send_away(reverse("standing"), verdict)
        else:
            await self.shut(verdict)


def _language(scope: Any) -> str:
    """The page passes its own, since sockets skip Django's middleware."""
    asked = parse_qs(scope["query_string"].decode("latin-1")).get("lang", [""])[0]
    with suppress(LookupError):
        return translation.get_supported_language_variant(asked)
    return settings.LANGUAGE_CODE
