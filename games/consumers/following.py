"""Following a match in play, whatever it is drawn as: updates go out, and orders come in."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import DatabaseError

from games import clock
from games.background import in_thread, in_turn
from games.engine import Refused
from games.history import present
from games.matches import announce, presence
from games.matches.play import submit
from games.matches.updates import UPDATE, Update
from games.models import Seat
from games.referee import Order, OrderRefusal, Reflex, Scene, parse_order

from .base import PageConsumer
from .inbox import Arrival

logger = logging.getLogger(__name__)


class FollowingConsumer(PageConsumer):
    match_id: str
    position: int | None = None  # whose view is sent; none for a spectator's
    seat: Seat | None = None  # the one played from here, and so kept present

    def __init__(self) -> None:
        super().__init__()
        self.drawing = asyncio.Lock()  # chores redraw too, from their own task
        self.looking = False
        self.sequence = self._revision = self._step = 0  # of what was last sent
        self._discard_sent: tuple[int, float] | None = None  # its step, and when

    async def draw_whole(self, update: Update) -> None:
        raise NotImplementedError

    async def draw_changes(self, update: Update) -> None:
        raise NotImplementedError

    def drew(self, scene: Scene) -> None:
        """That scene has been sent."""

    def require_player(self) -> None:
        """Raise `Refused` if this socket may send no order, whatever its seat."""

    async def follow(self, position: int | None, seat: Seat | None) -> None:
        self.position, self.seat = position, seat
        await self.listen_to(announce.table_group(self.match_id))  # before reading, to miss nothing
        await self.renew_lease()
        await self.resync()

    async def closed(self) -> None:
        if self.seat:
            with suppress(DatabaseError):  # the lease will expire
                await in_thread(presence.leave, self.channel_name)

    async def measured(self) -> None:
        await self.renew_lease()

    async def check(self) -> None:
        await self.renew_lease()
        await self._resync_if_behind()

    async def handle(self, text: str, arrival: Arrival) -> None:
        order = None
        try:
            order = parse_order(text)
            self.require_player()
            reflex = self._reflex(order, arrival.monotonic_ms)
            timed = partial(submit, reflex=reflex, received_at=arrival.at)
            playing = self.seat.position if self.seat else None
            await in_turn(self.match_id, timed, self.match_id, playing, order)
        except Refused as refused:
            await self.refuse(refused.code, order.id if order else None)
            if refused.code is OrderRefusal.STALE:
                await self.resync()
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
            if view.sequence < self.sequence or message["revision"] <= self._revision:
                return
            if update.follows == self.sequence:
                await self.draw_changes(update)
                if view.offer and view.step != self._step:
                    self._discard_sent = (view.step, clock.monotonic_ms())
                self._note(message["revision"], update.scene)
                return
        await self.resync()

    async def resync(self) -> None:
        async with self.drawing:
            revision, update = await in_thread(present.catch_up, self.match_id, self.position)
            await self.draw_whole(update)
            self._note(revision, update.scene)

    async def renew_lease(self) -> None:
        if self.seat:
            lag = self.lag.round_trip_ms
            await in_thread(presence.renew, self.seat, self.channel_name, lag, self.looking)

    def _note(self, revision: int, scene: Scene) -> None:
        self._revision, self.sequence, self._step = revision, scene.view.sequence, scene.view.step
        self.drew(scene)

    async def _resync_if_behind(self) -> None:
        if await in_thread(present.missed, self.match_id, self.sequence):
            await self.resync()

    def _reflex(self, order: Order, arrived: float) -> Reflex | None:
        """Only a socket that was pushed the discard as it fell can time a claim for it."""
        if self._discard_sent is None or self._discard_sent[0] != order.step:
            return None
        return Reflex(round(arrived - self._discard_sent[1]), self.lag.round_trip_ms)
