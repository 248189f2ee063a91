"""Messages between processes, over one connection to Redis that nothing ever waits for.

channels-redis makes each send and each new socket wait for Redis, so a frozen one stops play.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from typing import Any

from django.conf import settings
from redis import Redis, RedisError
from redis.asyncio import ConnectionPool
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

PREFIX = "frenetic."
PING_SECONDS = 1.0
RETRY_SECONDS = 0.25
MAX_UNSENT = 2000  # messages kept while Redis is away. A late or repeated one does no harm


class Relay:
    def __init__(
        self,
        groups: Collection[str],
        heard: Callable[[str, bytes], None],
        restored: Callable[[], None],
    ) -> None:
        """`groups` is read again at each reconnection, after which `restored` is called."""
        self.connected = False
        self._groups, self._heard, self._restored = groups, heard, restored
        self._unsent: deque[tuple[str, str, bytes]] = deque(maxlen=MAX_UNSENT)
        self._commands: list[tuple[str, ...]] = []  # for this connection only
        self._due = asyncio.Event()
        self._answered = self._lost = False

    def subscribe(self, group: str) -> None:
        self._command("SUBSCRIBE", PREFIX + group)

    def unsubscribe(self, group: str) -> None:
        self._command("UNSUBSCRIBE", PREFIX + group)

    def send(self, group: str, data: bytes) -> None:
        self._unsent.append(("PUBLISH", PREFIX + group, data))
        self._due.set()

    async def run(self) -> None:
        """Until it is cancelled."""
        # Only in version 3 of Redis's protocol may a subscriber publish too.
        pool = ConnectionPool.from_url(settings.REDIS_URL, protocol=3, socket_timeout=None)
        while True:
            connection = pool.make_connection()
            try:
                await asyncio.wait_for(connection.connect(), 2 * PING_SECONDS)
                await self._serve(connection)
            except* Exception as errors:
                if not self._lost:
                    logger.warning("Lost Redis: %s", type(errors.exceptions[0]).__name__)
                self._lost = True
            finally:
                self.connected = False
                with suppress(RedisError):
                    await connection.disconnect(nowait=True)
            await asyncio.sleep(RETRY_SECONDS)

    async def _serve(self, connection: Any) -> None:
        self.connected, self._commands = True, []
        self._due.set()
        for group in self._groups:
            self.subscribe(group)
        if self._lost:
            logger.warning("Redis is back")
            self._lost = False
            self._restored()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._write(connection))
            tasks.create_task(self._read(connection))
            tasks.create_task(self._watch())

    def _command(self, *words: str) -> None:
        if self.connected:
            self._commands.append(words)
            self._due.set()

    async def _write(self, connection: Any) -> None:
        while await self._due.wait():
            self._due.clear()
            packed = connection.pack_commands([*self._commands, *self._unsent])
            self._commands.clear()
            self._unsent.clear()
            await connection.send_packed_command(b"".join(packed), check_health=False)

    async def _read(self, connection: Any) -> None:
        while True:
            reply = await connection.read_response(push_request=True)
            self._answered = True
            if isinstance(reply, list) and reply[0] == b"message":
                self._heard(reply[1].decode().removeprefix(PREFIX), reply[2])

    async def _watch(self) -> None:
        """A frozen Redis closes nothing. Pings are counted, so that our own stall is no alarm."""
        unanswered = 0
        while unanswered < 2:
            self._answered = False
            self._command("PING")
            await asyncio.sleep(PING_SECONDS)
            unanswered = 0 if self._answered else unanswered + 1
        raise TimeoutError


def send_once(group: str, data: bytes) -> None:
    """From a process that has no event loop, such as a worker."""
    _client(settings.REDIS_URL).publish(PREFIX + group, data)


@cache
def _client(url: str) -> Redis:
    once_more = Retry(NoBackoff(), 1)  # the connection may be from before a restart
    return Redis.from_url(url, retry=once_more, **settings.REDIS_TIMEOUTS)
