"""Noticing, on the event loop, that an order is being kept waiting. See `games.matches.stalls`."""

import asyncio
from datetime import datetime, timedelta

from games import clock
from games.matches import stalls

_SOONEST = timedelta(milliseconds=10)


class Watch:
    """It notes the order as waiting unless it is ended soon, as nearly all are."""

    __slots__ = ("_noting", "_order", "_timer")

    def __init__(
        self, match_id: str, seat: int | None, at: datetime, deadline: datetime | None
    ) -> None:
        self._order = (match_id, seat, at)
        self._noting: asyncio.Task[None] | None = None
        patience = stalls.NOTICEABLE
        if deadline and at < deadline:  # other processes must have heard by then
            patience = max(min(patience, (deadline - at) / 2), _SOONEST)
        self._look(at + patience)

    async def end(self) -> None:
        self._timer.cancel()
        if self._noting:
            await self._noting
            await asyncio.to_thread(stalls.forget, *self._order, tell_servers=True)

    def _look(self, due: datetime) -> None:
        left = (due - clock.now()).total_seconds()
        self._timer = asyncio.get_running_loop().call_later(left, self._wake, due)

    def _wake(self, due: datetime) -> None:
        if clock.now() < due:
            self._look(due)
        else:  # not in a database thread, since the stall may have taken them all
            noting = asyncio.to_thread(stalls.note, *self._order, tell_servers=True)
            self._noting = asyncio.create_task(noting)
