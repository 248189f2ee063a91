"""A socket's slow work, kept from holding up a discard on its way out or a claim on its way in."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

logger = logging.getLogger(__name__)

Task = Callable[[], Awaitable[None]]


class TaskQueue:
    """They run one at a time, in order. One that is asked for again while it waits runs once."""

    def __init__(self) -> None:
        self._due: dict[Task, None] = {}
        self._worker: asyncio.Task[None] | None = None

    def add(self, *tasks: Task) -> None:
        self._due |= dict.fromkeys(tasks)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    async def stop(self) -> None:
        self._due.clear()
        await self.done()

    async def done(self) -> None:
        if self._worker:
            # Not cancelled: its thread would go on, and could renew a lease already given up.
            await asyncio.wait([self._worker])

    async def _work(self) -> None:
        while self._due:
            task = next(iter(self._due))
            del self._due[task]
            try:
                await task()
            except Exception:  # the database may be back by the next check
                logger.exception("A socket's check failed")
        self._worker = None  # a finished task would keep its context alive
