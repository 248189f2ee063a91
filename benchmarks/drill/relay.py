"""A loopback relay in front of Redis, which loses and repeats pub/sub messages and tasks."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import suppress

from .mischief import Mischief, Trick

_TRICKS = {
    b"PUBLISH": (Trick.DROP_UPDATES, Trick.REPEAT_UPDATES),
    b"LPUSH": (Trick.DROP_TASKS, Trick.REPEAT_TASKS),
}
_NOTHING = b"*2\r\n$6\r\nEXISTS\r\n$5\r\ndrill\r\n"  # answered with a number, as those two are
_GREETINGS = (b"AUTH", b"HELLO", b"SELECT")
_LATEST_REPEAT = 1.5  # seconds, so that a copy often arrives after its successors
_BROKEN = (OSError, asyncio.IncompleteReadError)


class Relay:
    """On its own thread, since the site needs Redis before there are players."""

    def __init__(self, mischief: Mischief) -> None:
        self._mischief = mischief
        self._repeats: set[asyncio.Task[None]] = set()
        self._thread: threading.Thread | None = None

    def open(self, redis_port: int) -> int:
        self._redis_port, port = redis_port, Future[int]()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(port)), daemon=True)
        self._thread.start()
        return port.result(30)

    def close(self) -> None:
        if self._thread:
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(5)

    async def _serve(self, port: Future[int]) -> None:
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        port.set_result(server.sockets[0].getsockname()[1])
        await self._closing.wait()
        server.close()

    async def _join(self, commands: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        with suppress(*_BROKEN, asyncio.CancelledError):
            replies, redis = await asyncio.open_connection("127.0.0.1", self._redis_port)
            back = asyncio.create_task(_copy(replies, client))
            try:
                await self._pass_on(commands, redis)
            finally:
                back.cancel()
                redis.close()
        client.close()

    async def _pass_on(self, commands: asyncio.StreamReader, redis: asyncio.StreamWriter) -> None:
        greetings: list[bytes] = []
        while True:
            name, command = await _command(commands)
            if name in _GREETINGS:
                greetings.append(command)
            elif name in _TRICKS:
                drop, repeat = _TRICKS[name]
                if self._mischief.strikes(drop):
                    command = _NOTHING
                elif self._mischief.strikes(repeat):
                    for delay in (0, self._mischief.rng.uniform(0, _LATEST_REPEAT)):
                        task = asyncio.create_task(self._repeat([*greetings, command], delay))
                        self._repeats.add(task)
                        task.add_done_callback(self._repeats.discard)
            redis.write(command)
            await redis.drain()

    async def _repeat(self, commands: list[bytes], delay: float) -> None:
        """Down a connection of its own, so that the sender gets no second reply."""
        await asyncio.sleep(delay)
        with suppress(OSError):
            replies, redis = await asyncio.open_connection("127.0.0.1", self._redis_port)
            try:
                redis.writelines([*commands, b"QUIT\r\n"])
                await replies.read()
            finally:
                redis.close()


async def _command(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    """Its name, and all its bytes. Clients send each as an array of strings."""
    pieces = [await reader.readuntil(b"\r\n")]
    for _ in range(int(pieces[0][1:])):
        pieces.append(await reader.readuntil(b"\r\n"))
        pieces.append(await reader.readexactly(int(pieces[-1][1:]) + 2))
    return pieces[2][:-2].upper(), b"".join(pieces)


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()
