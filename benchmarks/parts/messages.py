"""A message to a table's four listeners in one process: the `Switchboard`, and channels-redis."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.test import override_settings

from benchmarks.moves.systems import SEATS
from games.background.switchboard import Switchboard
from tests.stack.servers import find_redis, redis_server

MESSAGES = 3000
MESSAGE = {"type": "table.changed", "events": "x" * 600}

Step = Callable[[], Awaitable[object]]


def measure() -> dict[str, dict[str, float]]:
    with redis_server(find_redis()) as url, override_settings(REDIS_URL=url):
        return {"as it is": asyncio.run(_ours()), "channels-redis": asyncio.run(_channels(url))}


async def _ours() -> dict[str, float]:
    switchboard = Switchboard()
    relaying = asyncio.create_task(switchboard.open_relay().run())
    queues = [asyncio.Queue[object]() for _ in range(SEATS)]
    for queue in queues:
        switchboard.join("table", queue.put_nowait)

    async def send() -> None:
        switchboard.send("table", MESSAGE)

    figures = await _timed(send, [queue.get for queue in queues])
    relaying.cancel()
    return figures


async def _channels(url: str) -> dict[str, float]:
    layer = RedisPubSubChannelLayer(hosts=[url])
    channels = [await layer.new_channel() for _ in range(SEATS)]
    for channel in channels:
        await layer.group_add("table", channel)
    receivers = [partial(layer.receive, channel) for channel in channels]
    figures = await _timed(partial(layer.group_send, "table", MESSAGE), receivers)
    await layer.flush()
    return figures


async def _timed(send: Step, receivers: list[Step]) -> dict[str, float]:
    await asyncio.sleep(1)  # for the subscriptions to reach Redis
    began = time.process_time()
    for _ in range(MESSAGES):
        await asyncio.gather(*(receive() for receive in receivers), send())
    return {"CPU a message, µs": (time.process_time() - began) * 1e6 / MESSAGES}
