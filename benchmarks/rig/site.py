"""A site as plain processes: Compose's commands and settings, with other hosts, ports and paths."""

import secrets
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.processes import PROGRAMS, free_port, run
from tests.stack.servers import unwind_on_signals

from .clerk import Clerk
from .compose import Recipe, recipes
from .edits import Edit, edited_checkout
from .proxy import caddy_service
from .service import Service
from .stores import postgres_service, redis_service
from .tables import Player, Table

HOST = "frenetic.test"  # only ever a header
_COMPILED = {"PYTHONDONTWRITEBYTECODE": ""}  # as an image is: else every restart compiles afresh


@dataclass
class Site:
    folder: Path
    logs: Path
    settings: dict[str, str]  # a web process's
    clerk: Clerk
    webs: list[Service] = field(default_factory=list)
    services: dict[str, Service] = field(default_factory=dict)  # all of them, by name

    def call(self, function: str, *arguments: object) -> Any:
        """Run "module:function" where Django is set up for this site. It blocks."""
        return self.clerk.call(function, *arguments)

    def running_webs(self) -> list[str]:
        return [web.host for web in self.webs if web.running]

    def make_players(self, count: int) -> list[Player]:
        return self.call("benchmarks.rig.seating:make_players", count)

    def start_table(
        self, players: Sequence[Player], bots: int = 0, seed: bytes | None = None, **options: Any
    ) -> Table:
        """`options` are `Match`'s fields. The first turn's clock starts now."""
        return self.call("benchmarks.rig.seating:start_table", players, bots, seed, options)

    def run(self, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        return run(PROGRAMS / program, *arguments, cwd=self.folder, **self.settings)


@contextmanager
def production_site(
    webs: int = 2,
    *,
    variables: Mapping[str, str] | None = None,
    settings: Mapping[str, str] | None = None,
    logs: Path | None = None,
    edits: Sequence[Edit] = (),
    redis_through: Callable[[int], int] = lambda port: port,
    proxied: bool = False,
) -> Iterator[Site]:
    """`variables` go to Compose as if from `.env`, and `settings` straight to our own processes.

    `redis_through` is given Redis's port, and returns the one that those processes are to use.
    If `proxied`, Caddy runs too, and the web servers differ by address, as containers do.
    """
    chosen = {"SITE_HOST": HOST} | {
        name: secrets.token_hex(32)
        for name in ("SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD", "METRICS_TOKEN")
    }
    compose = recipes(chosen | dict(variables or {}))
    with ExitStack() as stack:
        folder, logs = _folders(stack, logs)
        code = {"PYTHONPATH": str(edited_checkout(folder / "code", edits))} | _COMPILED
        postgres = stack.enter_context(postgres_service(compose["postgres"], logs))
        redis = stack.enter_context(redis_service(compose["redis"], folder, logs))
        ports = {"DATABASE_URL": postgres.port, "REDIS_URL": redis_through(redis.port)}

        def here(service: str) -> Recipe:
            own = compose[service].settings | code | {"FRENETIC_DATA_DIR": str(folder / "data")}
            own |= {name: _on_loopback(own[name], port) for name, port in ports.items()}
            if "FRENETIC_ALIVE_FILE" in own:
                own["FRENETIC_ALIVE_FILE"] = str(folder / f"{service}.alive")
            return replace(compose[service], settings=own | dict(settings or {}))

        site = _site(stack, folder, logs, here("web").settings)
        site.services |= {"postgres": postgres, "redis": redis}
        _migrate(here("migrate"), folder)
        shared = free_port()
        places = [(f"127.0.0.{n + 2}", shared) if proxied else None for n in range(webs)]
        ours = [_web(site, f"web{n + 1}", here("web"), place) for n, place in enumerate(places)]
        ours += [_service(site, name, here(name)) for name in ("worker", "beat")]
        _start(stack, ours)
        if proxied:
            caddy = caddy_service(compose["proxy"], folder, logs, shared, site.running_webs)
            site.services["proxy"] = stack.enter_context(caddy)
        yield site


@contextmanager
def embedded_site(
    *, settings: Mapping[str, str] | None = None, logs: Path | None = None
) -> Iterator[Site]:
    """One process on SQLite, as `make run` has it."""
    with ExitStack() as stack:
        folder, logs = _folders(stack, logs)
        own = dict.fromkeys(("SITE_URL", "EMAIL_URL"), "") | {"ALLOWED_HOSTS": f"{HOST} 127.0.0.1"}
        own |= _COMPILED
        own |= {"FRENETIC_DATA_DIR": str(folder / "data"), "SECRET_KEY": secrets.token_hex(32)}
        site = _site(stack, folder, logs, own | dict(settings or {}))
        serve = Recipe(["frenetic", "serve", "--host", "", "--port", ""], site.settings)
        _start(stack, [_web(site, "web1", serve)])
        yield site


def proxy_headers() -> dict[str, str]:
    """What the proxy would add to a request, beside `Host`."""
    return {"X-Forwarded-Proto": "https"}


def _folders(stack: ExitStack, logs: Path | None) -> tuple[Path, Path]:
    unwind_on_signals()
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="frenetic-site-")))
    logs = logs or folder / "logs"
    logs.mkdir(parents=True, exist_ok=True)
    return folder, logs


def _site(stack: ExitStack, folder: Path, logs: Path, settings: dict[str, str]) -> Site:
    clerk = stack.enter_context(closing(Clerk(settings, logs / "clerk.log")))
    return Site(folder, logs, settings, clerk)


def _on_loopback(url: str, port: int) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{port}").geturl()


def _migrate(recipe: Recipe, folder: Path) -> None:
    program, *arguments = recipe.command
    done = run(PROGRAMS / program, *arguments, cwd=folder, **recipe.settings)
    if done.returncode:
        raise SystemExit(f"The migration step failed:\n{done.stdout}{done.stderr}")


def _service(site: Site, name: str, recipe: Recipe) -> Service:
    program, *arguments = recipe.command
    command = [str(PROGRAMS / program), *arguments]
    service = Service(name, command, site.folder, site.logs / f"{name}.log", recipe.settings)
    service.niceness = recipe.niceness
    if "FRENETIC_ALIVE_FILE" in recipe.settings:  # which Compose's health check reads too
        alive = Path(recipe.settings["FRENETIC_ALIVE_FILE"])
        service.ready = lambda: alive.exists() and alive.stat().st_mtime > service.started_at
    site.services[name] = service
    return service


def _web(site: Site, name: str, recipe: Recipe, place: tuple[str, int] | None = None) -> Service:
    host, port = place or ("127.0.0.1", free_port())
    web = _service(site, name, recipe.with_option("--host", host).with_option("--port", port))
    web.host, web.port, web.ready = host, port, partial(_serves, host, port)
    site.webs.append(web)
    return web


def _serves(host: str, port: int) -> bool:
    with closing(HTTPConnection(host, port, timeout=5)) as connection:
        try:
            connection.request("GET", "/healthz", headers={"Host": HOST} | proxy_headers())
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False


def _start(stack: ExitStack, services: Sequence[Service]) -> None:
    for service in services:
        stack.callback(service.kill)
        service.start()
    for service in services:
        service.wait()
