"""Many races at once, at tables that are split across a site's two servers."""

import asyncio
import math
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack
from random import Random
from selectors import SelectSelector
from typing import Any, TypeVar

from benchmarks.rig import Site, Table

from .proxy import Line, delaying
from .races import FAR, NEAR, Race, Reactions
from .table import RaceTable, RunFailed

LINES = {FAR: Line(100, jitter_ms=10), NEAR: Line(2.5)}
SEATS = 4
LAYOUTS = 4  # the far player on either server, and the discarders on either
ARRIVAL_SECONDS = 0.25  # between tables: a crowd at the door would slow the first pings
MOST_TABLES = 60  # at a time: select() can watch only 1,024 descriptors
MOST_RACES = 90  # at one table: each takes two turns, and a game is void after 200

T = TypeVar("T")


def run_precisely(work: Coroutine[Any, Any, T]) -> T:
    """epoll would round every delay up to a whole millisecond."""
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(SelectSelector())) as runner:
        return runner.run(work)


async def lay_out(site: Site, number: int, rng: Random, stack: AsyncExitStack) -> list[int]:
    """Each seat's port at the table of that number. The racers' lead through their lines."""
    ports = [site.webs[number // 2 % 2].port] * SEATS
    for seat, server in ((FAR, number % 2), (NEAR, 1 - number % 2)):
        proxy = delaying(site.webs[server].port, LINES[seat], rng)
        ports[seat] = await stack.enter_async_context(proxy)
    return ports


async def new_table(site: Site, rng: Random) -> Table:
    players = await asyncio.to_thread(site.make_players, SEATS)
    return await asyncio.to_thread(site.start_table, players, seed=rng.randbytes(32))


async def as_stored(
    site: Site, match: Table, plans: Sequence[Reactions], pressed: Sequence[Reactions]
) -> list[Race]:
    claims = await asyncio.to_thread(site.call, "benchmarks.fairness.stored:claims", match.id)
    if len(claims) != len(plans):
        raise RunFailed(f"{len(plans)} races were run, but {len(claims)} claims are stored.")
    return [
        Race(planned, reactions, stored, winner)
        for planned, reactions, (winner, stored) in zip(plans, pressed, claims, strict=True)
    ]


class Meeting:
    def __init__(self, site: Site, tables: int, rng: Random) -> None:
        self.site, self.tables, self.rng = site, tables, rng
        self.round_trips: dict[int, list[float]] = {FAR: [], NEAR: []}
        self._room = asyncio.Semaphore(tables)
        self._door = asyncio.Lock()

    def run(self, plans: Mapping[int, Sequence[Reactions]]) -> dict[int, list[Race]]:
        """Both are keyed by the milliseconds for which the near player holds back its pongs."""
        return run_precisely(self._run(plans))

    async def _run(self, plans: Mapping[int, Sequence[Reactions]]) -> dict[int, list[Race]]:
        tables: dict[int, list[asyncio.Task[list[Race]]]] = {}
        try:
            async with asyncio.TaskGroup() as group:
                for fake, own in plans.items():
                    wanted = max(self.tables / len(plans), len(own) / MOST_RACES)
                    count = math.ceil(wanted / LAYOUTS) * LAYOUTS
                    tables[fake] = [
                        group.create_task(self._table(n, fake, own[n::count])) for n in range(count)
                    ]
        except* RunFailed as failures:
            raise SystemExit(f"The run failed. {failures.exceptions[0]}") from None
        return {fake: [r for task in own for r in task.result()] for fake, own in tables.items()}

    async def _table(self, number: int, fake: int, plans: Sequence[Reactions]) -> list[Race]:
        site, rng = self.site, Random(self.rng.random())
        async with self._room, AsyncExitStack() as stack:
            ports = await lay_out(site, number, rng, stack)
            async with self._door:
                await asyncio.sleep(ARRIVAL_SECONDS)
            match = await new_table(site, rng)
            table = RaceTable(match, ports)
            table.players[NEAR].pong_delay_ms = fake
            pressed = await table.play(plans)

        for seat, trips in table.round_trips.items():
            self.round_trips[seat] += trips
        return await as_stored(site, match, plans, pressed)
