import asyncio
import time
from collections.abc import Sequence
from typing import Any

from benchmarks import figures
from benchmarks.rig import Edit, Socket, Table, production_site

from .rival import Rival

BUSY_TABLES, BOTS, PROBES = 50, 7, 8
WARM_UP_SECONDS, SECONDS, PROBE_EVERY = 5, 30, 0.25

WAYS = {
    "On the event loop": [Edit("games/live/tables.py", "may_think=False", "may_think=True")],
    "In a thread, switching every 5 ms": [
        Edit("games/background/process.py", "sys.setswitchinterval(SWITCH_SECONDS)", "pass")
    ],
    "In a thread": [],
}


class Probe(Socket):
    """Times a message that the event loop refuses by itself, and so measures only its delay."""

    def __init__(self, table: Table, port: int, delays: list[float]) -> None:
        super().__init__(table, 0, port)
        self._delays, self._answered = delays, asyncio.Event()

    def on_reply(self, reply: dict[str, Any]) -> None:
        self._answered.set()

    async def probe(self) -> None:
        await asyncio.sleep(WARM_UP_SECONDS)
        while True:
            await asyncio.sleep(PROBE_EVERY * Rival.rng.uniform(0.5, 1.5))
            self._answered.clear()
            sent = time.perf_counter()
            self.send({})
            await self._answered.wait()
            self._delays.append((time.perf_counter() - sent) * 1000)


async def measure(busy: Sequence[Table], quiet: Sequence[Table], port: int) -> list[str]:
    delays: list[float] = []
    players = [Rival(table, 0, port) for table in busy]
    probes = [Probe(table, port, delays) for table in quiet]
    work = [socket.run() for socket in (*players, *probes)] + [each.probe() for each in probes]
    tasks = [asyncio.create_task(each) for each in work]
    await asyncio.sleep(WARM_UP_SECONDS + SECONDS)
    for task in tasks:
        task.cancel()
    events = sum(player.page.sequence for player in players)
    return [str(events), *(f"{figures.percentile(delays, p):.1f}" for p in (50, 95, 99, 100))]


def main() -> None:
    rows = [["Bots think", "Events", "Median, ms", "95th percentile", "99th", "Longest"]]
    for way, edits in WAYS.items():
        with production_site(webs=1, edits=edits) as site:
            people = site.make_players(BUSY_TABLES + PROBES)
            busy = [
                site.call("benchmarks.thinking.seating:start_against_cunning", one, BOTS, n)
                for n, one in enumerate(people[:BUSY_TABLES])
            ]
            waiting = people[BUSY_TABLES:]
            quiet = [site.start_table([each], 1, turn_seconds=120) for each in waiting]
            rows.append([way, *asyncio.run(measure(busy, quiet, site.webs[0].port))])
    figures.print_table(rows)


if __name__ == "__main__":
    main()
