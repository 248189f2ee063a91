"""Two servers' switchboards, joined by a real Redis."""

import asyncio
from contextlib import ExitStack, asynccontextmanager

import psutil
import pytest
from redis import Redis
from redis.asyncio import ConnectionPool

from games.background import RESTORED, relay
from games.background.switchboard import Switchboard, packed
from tests.stack.servers import find_redis, redis_server

pytestmark = pytest.mark.stack


@pytest.fixture(autouse=True)
def _brisk(monkeypatch):
    monkeypatch.setattr(relay, "RETRY_SECONDS", 0.01)


async def until(probe):
    async with asyncio.timeout(20):
        while not probe():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


@asynccontextmanager
async def server(*groups):
    board = Switchboard()
    board.heard = []
    for group in groups:
        board.join(group, board.heard.append)
    running = asyncio.create_task(board.open_relay().run())
    await until(lambda: len(board.relay._subscribed) == len(groups) and not board.cut_off)
    yield board
    running.cancel()


def test_a_message_reaches_each_listener_once_wherever_it_was_sent():
    async def story():
        async with server("a") as one, server("a") as two, server("b") as other:
            await until(lambda: one.relay.is_shared("a"))
            one.send("a", {"n": 1})
            await until(lambda: two.heard)
            other.send("a", {"n": 2})
            await until(lambda: len(one.heard) == len(two.heard) == 2)
            relay.send_once("a", packed({"n": 3}))
            await until(lambda: {"n": 3} in one.heard and {"n": 3} in two.heard)
            assert one.heard == two.heard == [{"n": 1}, {"n": 2}, {"n": 3}] and not other.heard

    asyncio.run(story())


def test_a_server_stops_publishing_while_it_is_alone_and_starts_when_another_joins():
    async def alone(board):
        await until(lambda: board.send("a", {}) or not board.relay.is_shared("a"))

    async def story():
        async with server("a") as one, server() as two:
            await alone(one)
            two.join("a", two.heard.append)
            await until(lambda: one.relay.is_shared("a"))
            one.send("a", {"n": 1})
            await until(lambda: {"n": 1} in two.heard)
            two.leave("a", two.heard.append)
            await alone(one)

    asyncio.run(story())


def test_without_redis_a_server_hears_itself_and_afterwards_the_others(settings):
    async def story(redis):
        async with server("a", RESTORED) as one, server("a") as two:
            redis.close()
            await until(lambda: one.cut_off and two.cut_off)
            one.send("a", {"n": 1})
            assert one.heard == [{"n": 1}]
            with redis_server(find_redis(), again_at=settings.REDIS_URL):
                await until(lambda: {} in one.heard and two.relay._subscribed)
                await until(lambda: one.send("a", {"n": 2}) or {"n": 2} in two.heard)

    with ExitStack() as redis:
        settings.REDIS_URL = redis.enter_context(redis_server(find_redis()))
        asyncio.run(story(redis))


def test_a_frozen_redis_counts_as_lost_and_is_tried_until_it_thaws(settings, monkeypatch):
    tries, make = [], ConnectionPool.make_connection

    async def story(redis):
        async with server("a", RESTORED) as one:
            redis.suspend()
            try:
                await until(lambda: one.cut_off)
                tries.clear()
                await until(lambda: len(tries) > 2)
            finally:
                redis.resume()
            await until(lambda: {} in one.heard and not one.cut_off)

    monkeypatch.setattr(relay, "PING_SECONDS", 0.1)
    monkeypatch.setattr(ConnectionPool, "make_connection", lambda p: tries.append(p) or make(p))
    with (
        redis_server(find_redis()) as settings.REDIS_URL,
        Redis.from_url(settings.REDIS_URL) as client,
    ):
        asyncio.run(story(psutil.Process(client.info()["process_id"])))
