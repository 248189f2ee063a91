"""Logged-in players who misbehave at a table of their own, and come back when cut off."""

import asyncio
import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.rig import Site
from benchmarks.rig.site import HOST, proxy_headers

STALE = json.dumps({"id": "pest", "step": 1_000_000, "move": {"type": "draw"}})
RETURN_SECONDS = 0.5


@dataclass(frozen=True)
class Habit:
    orders_a_second: float
    reads: bool = True


# A stale order is answered with the whole table, so it is the dearest thing to ask for.
HABITS = {"floods": Habit(1000), "nags": Habit(3.5), "never reads": Habit(3.5, reads=False)}
OF_EACH = 2


@contextmanager
def pestering(site: Site) -> Iterator[dict[str, list[float]]]:
    """Gives, by habit, the seconds for which each socket lasted before it was cut off."""
    names = [*HABITS] * OF_EACH
    table = site.start_table(site.make_players(len(names)), turn_seconds=120)
    lives: dict[str, list[float]] = {name: [] for name in HABITS}
    enough = threading.Event()

    async def pester(name: str, cookie: str) -> None:
        while not enough.is_set():
            connection = await connect(
                f"ws://{HOST}{table.path}",
                host="127.0.0.1",
                port=site.webs[0].port,
                proxy=None,
                additional_headers={"Cookie": cookie, "Origin": f"https://{HOST}"}
                | proxy_headers(),
                ping_interval=None,
            )
            opened = time.monotonic()
            try:
                await _misbehave(connection, HABITS[name], enough)
            except ConnectionClosed:
                lives[name].append(time.monotonic() - opened)
            connection.transport.abort()
            await asyncio.sleep(RETURN_SECONDS)

    async def all_at_once() -> None:
        await asyncio.gather(*map(pester, names, (player.cookie for player in table.players)))

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(asyncio.run, all_at_once())
        try:
            yield lives
        finally:
            enough.set()
        running.result()


async def _misbehave(connection: ClientConnection, habit: Habit, enough: threading.Event) -> None:
    async def read() -> None:
        if not habit.reads:
            connection.transport.pause_reading()
            return
        with suppress(ConnectionClosed):
            async for text in connection:
                if str(text).startswith('{"ping"'):
                    await connection.send(str(text).replace("ping", "pong"))

    reading = asyncio.create_task(read())
    try:
        while not enough.is_set():
            await connection.send(STALE)
            await asyncio.sleep(1 / habit.orders_a_second)
    finally:
        reading.cancel()
