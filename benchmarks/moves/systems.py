"""The two systems, each started afresh for a trial, so that none inherits another's leavings."""

import secrets
import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.rig import Edit, Service, Site, embedded_site, production_site
from benchmarks.rig.compose import recipes
from benchmarks.rig.site import HOST, proxy_headers
from benchmarks.rig.stores import postgres_service
from tests.processes import free_port
from tests.stack.servers import unwind_on_signals

from .driver import NODE

SEATS = 4
# The longest on offer, so that a table neither times out while others open nor in a queue.
CLOCKS: dict[str, Any] = {"turn_seconds": 120, "window_seconds": 5}


@dataclass
class Ours:
    site: Site
    split: bool = False  # or else each table is on one web process, as the proxy has it
    kind = "ours"

    @property
    def services(self) -> dict[str, Service]:
        return {name.removesuffix("1"): each for name, each in self.site.services.items()}

    def places(self, count: int) -> list[dict[str, Any]]:
        players = self.site.make_players(count * SEATS)
        tables = [self.site.start_table(players[n::count], **CLOCKS) for n in range(count)]
        webs = self.site.webs
        headers = {"Host": HOST, "Origin": f"https://{HOST}"} | proxy_headers()
        return [
            {
                "seats": [
                    {
                        "url": f"ws://127.0.0.1:{web.port}{table.path}?lang=en",
                        "headers": headers | {"Cookie": player.cookie},
                    }
                    for player, web in zip(table.players, cycle(webs if self.split else [home]))
                ]
            }
            for table, home in zip(tables, cycle(webs))
        ]

    def stored_moves(self) -> int:
        return int(self.site.call("benchmarks.moves.stored:moves"))


@dataclass
class Peer:
    services: dict[str, Service]
    database_url: str
    kind = "peer"

    def places(self, count: int) -> list[dict[str, Any]]:
        return [{"address": f"127.0.0.1:{self.services['web'].port}"}] * count

    def stored_moves(self) -> int | None:
        if not self.database_url:
            return None
        with psycopg.connect(self.database_url) as connection:
            [(moves,)] = connection.execute(
                """SELECT sum((state->>'_stateID')::int) FROM "Games" """
            )
        return int(moves)


@contextmanager
def ours(
    history: int = 0, webs: int = 1, edits: Sequence[Edit] = (), split: bool = False
) -> Iterator[Ours]:
    """`history` is the number of finished matches that its database starts with."""
    with production_site(webs, edits=edits) as site:
        if history:
            site.call("benchmarks.moves.stored:fill", history)
        yield Ours(site, split)


@contextmanager
def ours_embedded() -> Iterator[Ours]:
    with embedded_site() as site:
        yield Ours(site)


@contextmanager
def peer(in_memory: bool = False) -> Iterator[Peer]:
    unwind_on_signals()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="frenetic-peer-")))
        services, url = {}, ""
        if not in_memory:
            password = secrets.token_hex(32)
            needed = ("SITE_HOST", "SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD")
            recipe = recipes(dict.fromkeys(needed, password))["postgres"]
            postgres = services["postgres"] = stack.enter_context(postgres_service(recipe, folder))
            user, name = recipe.settings["POSTGRES_USER"], recipe.settings["POSTGRES_DB"]
            url = f"postgres://{user}:{password}@127.0.0.1:{postgres.port}/{name}"
        port = free_port()
        web = services["web"] = Service(
            "web",
            ["node", str(NODE / "peer-server.js"), str(port)],
            folder,
            folder / "web.log",
            {"NODE_ENV": "production", "DATABASE_URL": url},
            ready=lambda: listens(port),
            port=port,
        )
        stack.callback(web.kill)
        web.start()
        web.wait()
        yield Peer(services, url)


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
