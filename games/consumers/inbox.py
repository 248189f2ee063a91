"""A socket's incoming messages, timed and counted as they arrive.

A consumer handles one message at a time. If it looked only then, a slow query would add to a
player's reaction, and a flood of slow orders would never seem fast.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games import clock

from .limits import MAX_BACKLOG, Allowance


@dataclass(frozen=True, slots=True)
class Arrival:
    at: datetime
    monotonic_ms: float
    allowed: bool


class Inbox:
    def __init__(self) -> None:
        self._allowance = Allowance()
        self._messages: asyncio.Queue[Any] = asyncio.Queue()

    async def get(self) -> Any:
        return await self._messages.get()

    async def fill(
        self, receive: Callable[[], Awaitable[Any]], cut_off: Callable[[], Awaitable[None]]
    ) -> None:
        """Runs until it is cancelled. What follows a flood is dropped unread."""
        flooded = False
        while True:
            message = await receive()
            if message["type"] != "websocket.receive":
                self._messages.put_nowait(message)
            elif not flooded:
                arrival = Arrival(clock.now(), clock.monotonic_ms(), self._allowance.spend())
                self._messages.put_nowait({**message, "arrival": arrival})
                flooded = self._allowance.flooded or self._messages.qsize() > MAX_BACKLOG
                if flooded:
                    await cut_off()
