"""A table in play: moves come in, and the fragments that changed go out."""

import asyncio
import logging
import re
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import DatabaseError
from django.urls import reverse

from games import clock
from games.background import in_thread, in_turn
from games.engine import Refused
from games.history import absence, present
from games.matches import announce, outbox, presence
from games.matches.play import submit
from games.matches.updates import UPDATE
from games.models import Match, Seat
from games.referee import Order, OrderRefusal, Reflex, Scene, parse_order
from games.screens.asides import asides
from games.screens.catch_up import catch_up
from games.screens.fragments import rendered
from games.screens.table import TableScreen

from .base import PageConsumer
from .inbox import Arrival
from .logins import Closed

logger = logging.getLogger(__name__)

_LOOKING = re.compile(r'\s*\{\s*"looking"\s*:\s*(true|false)\s*\}\s*')


class TableConsumer(PageConsumer):
    seat: Seat | None = None  # none for a spectator

    def __init__(self) -> None:
        super().__init__()
        self.drawing = asyncio.Lock()  # chores redraw too, from their own task
        self._revision = self._sequence = self._step = 0  # of what the page shows
        self._wants_to_look = self._looking = self._correspondence = False
        self._seen = 0  # the last event drawn while the player was looking
        self._discard_sent: tuple[int, float] | None = None  # its step, and when

    @property
    def position(self) -> int | None:
        return self.seat.position if self.seat else None

    async def open(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        match = await in_thread(self._match)
        if match is None:
            await self._turn_away()
            return
        self.seat = match.seat_of(self.user)
        self.screen, self._correspondence = TableScreen(match), bool(match.turn_hours)
        await self.listen_to(announce.table_group(match.id))  # before reading, to miss nothing
        await in_thread(self._renew_lease)
        await self._resync()
        await self.review()

    async def review(self) -> None:
        match = await in_thread(self._match)
        if match is None:
            await self._turn_away()
            return
        if self.screen.introduce(match):
            await self._resync()
        await self.show(await in_thread(lambda: rendered(asides(match, self.user))))

    async def closed(self) -> None:
        if self.seat:
            with suppress(DatabaseError):  # the lease will expire
                await in_thread(presence.leave, self.channel_name)
                await self._note_seen()

    async def measured(self) -> None:
        await in_thread(self._renew_lease)

    async def check(self) -> None:
        await in_thread(self._renew_lease)
        await self._resync_if_behind()

    async def handle(self, text: str, arrival: Arrival) -> None:
        if looking := _LOOKING.fullmatch(text):
            self._looking = False  # until they have been told what they missed
            self._wants_to_look = looking[1] == "true"
            self.chores.add(self._look)
            return
        order = None
        try:
            order = parse_order(text)
            reflex = self._reflex(order, arrival.monotonic_ms)
            timed = partial(submit, reflex=reflex, received_at=arrival.at)
            await in_turn(self.match_id, timed, self.match_id, self.position, order)
        except Refused as refused:
            await self.refuse(refused.code, order.id if order else None)
            if refused.code is OrderRefusal.STALE:
                await self._resync()
            elif refused.code is OrderRefusal.TOO_LATE:
                await self._resync_if_behind()
        except DatabaseError:
            logger.exception("A move could not be stored")
            await self.refuse(OrderRefusal.TRY_AGAIN, order.id if order else None)
        else:
            await self.tell(accepted=order.id)

    async def table_changed(self, message: dict[str, Any]) -> None:
        data = message["updates"].get(str(self.position))
        if data is None:
            return
        update = UPDATE.validate_json(data)
        view = update.scene.view
        async with self.drawing:
            if view.sequence < self._sequence or message["revision"] <= self._revision:
                return
            if update.follows == self._sequence:
                await self.draw(self.screen.changes(update))
                if view.offer and view.step != self._step:
                    self._discard_sent = (view.step, clock.monotonic_ms())
                self._drew(message["revision"], update.scene)
                return
        await self._resync()

    def _drew(self, revision: int, scene: Scene) -> None:
        self._revision, self._sequence, self._step = revision, scene.view.sequence, scene.view.step
        if self._correspondence != bool(scene.turn_hours):
            self._correspondence = bool(scene.turn_hours)
            self.chores.add(self.review)
        if self._looking:
            self._seen = self._sequence
            if self._correspondence:  # a live table's moves are spared the write
                self.chores.add(self._note_seen)

    async def _look(self) -> None:
        if self.seat and self._wants_to_look:
            await self._note_seen()  # what a live table has yet to write
            async with self.drawing:
                if self._correspondence:
                    missed = await in_thread(absence.missed_by, self.seat, self._sequence)
                    if sheet := catch_up(missed, self.screen.names):
                        await self.draw([sheet])
                self._looking, self._seen = self._wants_to_look, self._sequence
        await in_thread(self._renew_lease)
        await self._note_seen()

    async def _note_seen(self) -> None:
        if self.seat and self._seen:
            await in_thread(presence.saw, self.seat, self._seen)
            if self._looking and self._correspondence:
                await in_thread(outbox.seen, self.match_id, self.user.pk)

    def _match(self) -> Match | None:
        started = Match.objects.exclude(status=Match.Status.WAITING).filter(pk=self.match_id)
        return started.visible_to(self.user).listed().first()

    async def _turn_away(self) -> None:
        await self.send_away(reverse("gone", args=[self.match_id]), Closed.NOT_FOUND)

    async def _resync_if_behind(self) -> None:
        if await in_thread(present.missed, self.match_id, self._sequence):
            await self._resync()

    async def _resync(self) -> None:
        async with self.drawing:
            revision, update = await in_thread(present.catch_up, self.match_id, self.position)
            await self.draw(self.screen.whole(update).values())
            self._drew(revision, update.scene)

    def _reflex(self, order: Order, arrived: float) -> Reflex | None:
        """Only a socket that was pushed the discard as it fell can time a claim for it."""
        if self._discard_sent is None or self._discard_sent[0] != order.step:
            return None
        return Reflex(round(arrived - self._discard_sent[1]), self.lag.round_trip_ms)

    def _renew_lease(self) -> None:
        if self.seat:
            presence.renew(self.seat, self.channel_name, self.lag.round_trip_ms, self._looking)
