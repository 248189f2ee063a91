"""Tables that race for discards, and time their moves, while something else goes on."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from benchmarks.fairness import races
from benchmarks.fairness.meeting import (
    LINES,
    MOST_RACES,
    SEATS,
    as_stored,
    new_table,
    run_precisely,
)
from benchmarks.fairness.proxy import delaying
from benchmarks.fairness.table import Player, RaceTable, RunFailed
from benchmarks.rig import Site, Table

TABLES = 12

T = TypeVar("T")


@dataclass
class Felt:
    waits_ms: list[float] = field(default_factory=list)  # from an order to its answer
    races: int = 0
    won: int = 0  # by the quicker player
    faults: list[str] = field(default_factory=list)


class TimingPlayer(Player):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.waits_ms: list[float] = []
        self._sent: dict[str, float] = {}

    def send(self, message: dict[str, Any]) -> bool:
        self._sent[message.get("id", "")] = time.perf_counter()
        return super().send(message)

    def on_reply(self, reply: dict[str, Any]) -> None:
        if "accepted" in reply and self.seat not in LINES:  # whose delay is not the server's
            self.waits_ms.append((time.perf_counter() - self._sent[reply["accepted"]]) * 1000)
        super().on_reply(reply)


class Neighbour(RaceTable):
    player_class = TimingPlayer


def beside(site: Site, load: Callable[[], T], rng: Random) -> tuple[Felt, T]:
    """`load` starts in a thread once every table is racing, and they race until it returns."""
    return run_precisely(_beside(site, load, rng))


async def _beside(site: Site, load: Callable[[], T], rng: Random) -> tuple[Felt, T]:
    felt, over = Felt(), asyncio.Event()
    matches = [await new_table(site, rng) for _ in range(TABLES)]
    racing = [asyncio.Event() for _ in matches]
    tables = asyncio.gather(
        *(
            _race(site, match, Random(rng.random()), begun, over, felt)
            for match, begun in zip(matches, racing, strict=True)
        )
    )
    for begun in racing:
        await begun.wait()
    outcome = await asyncio.to_thread(load)
    over.set()
    await tables
    return felt, outcome


async def _race(
    site: Site, match: Table, rng: Random, begun: asyncio.Event, over: asyncio.Event, felt: Felt
) -> None:
    planned: list[races.Reactions] = []

    def plans() -> Iterator[races.Reactions]:
        begun.set()
        for plan in races.each_way(rng, MOST_RACES // 2):
            if not over.is_set():
                planned.append(plan)
                yield plan

    port = site.webs[0].port
    async with AsyncExitStack() as stack:
        ports = [port] * SEATS
        for seat, line in LINES.items():
            ports[seat] = await stack.enter_async_context(delaying(port, line, rng))
        table = Neighbour(match, ports)
        await asyncio.sleep(rng.random())  # or they would all discard together
        try:
            run = await as_stored(site, match, planned, await table.play(plans()))
            felt.won += sum(race.winner == race.quicker for race in run)
        except RunFailed as failure:  # and all its races count as lost
            felt.faults.append(str(failure))
            begun.set()
    felt.races += len(planned)
    for player in table.players:
        assert isinstance(player, TimingPlayer)
        felt.waits_ms += player.waits_ms
