"""The lobby and waiting rooms: redrawn from the database whenever they change."""

import asyncio
import time
from collections.abc import Callable
from io import BytesIO
from urllib.parse import urlsplit

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from games.background import Message, in_thread, in_turn
from games.forms.lobby import FilterForm
from games.matches import announce
from games.models import Match
from games.rooms import attendance
from games.screens.fragments import Fragment, rendered
from games.screens.lobby.links import ways_in
from games.screens.lobby.room import room
from games.screens.lobby.screen import lobby, open_tables, unannounced

from .base import PageConsumer

RELIST_SECONDS = 0.5  # changes that come closer together are drawn as one


class LobbyConsumer(PageConsumer):
    kind = "lobby"
    _next_relisting = 0.0

    async def open(self) -> None:
        self.filters = FilterForm(QueryDict(self.scope["query_string"])).wanted()
        self.listen_to(announce.LOBBY)
        # Not in turn: until this returns, the socket would not hear of a ban.
        await self.show(await in_thread(lambda: rendered(lobby(self.user, self.filters))))

    async def check(self) -> None:
        await self._redraw(lambda: unannounced(self.user))

    async def review(self) -> None:
        await self._redraw(lambda: lobby(self.user, self.filters))

    async def page_changed(self, message: Message) -> None:
        self.tasks.add(self._relist)

    async def _relist(self) -> None:
        await asyncio.sleep(self._next_relisting - time.monotonic())
        if not self.closing:
            await self._redraw(lambda: open_tables(self.user, self.filters))
            self._next_relisting = time.monotonic() + RELIST_SECONDS

    async def _redraw(self, parts: Callable[[], dict[str, Fragment]]) -> None:
        # In turn, so that a crowded lobby takes one thread and leaves the rest for moves.
        await self.show(await in_turn(announce.LOBBY, lambda: rendered(parts())))


class RoomConsumer(PageConsumer):
    kind = "room"

    async def open(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        # Checked first, since a group's name may not be just any text.
        if await in_thread(self._match):
            self.listen_to(announce.room_group(self.match_id))
        await self.check()

    async def check(self) -> None:
        await in_thread(attendance.attend, self.match_id, self.user)
        await self.review()

    async def review(self) -> None:
        match = await in_thread(self._match)
        if match is None:
            await self.tell(go=reverse("gone", args=[self.match_id]))
        elif match.status != Match.Status.WAITING:
            await self.tell(go=reverse("table", args=[match.id]))
        else:
            await self.show(await in_thread(self._render, match))

    def _render(self, match: Match) -> dict[str, str]:
        parts = room(match, self.user)
        if match.seat_of(self.user):
            parts["ways_in"] = ways_in(self._as_request(), match)
        return rendered(parts)

    def _as_request(self) -> HttpRequest:
        """The handshake, with the scheme of the page that opened it."""
        origin = dict(self.scope["headers"])[b"origin"].decode("latin-1")
        scope = {**self.scope, "method": "GET", "scheme": urlsplit(origin).scheme}
        return ASGIRequest(scope, BytesIO())

    def _match(self) -> Match | None:
        return Match.objects.find(self.match_id, self.user)
