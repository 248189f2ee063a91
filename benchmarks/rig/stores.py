"""PostgreSQL and Redis, with Compose's commands, on loopback."""

import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from tests.processes import free_port
from tests.stack.servers import answers, find_postgres, find_redis, make_cluster

from .compose import Recipe
from .service import Service


@contextmanager
def postgres_service(recipe: Recipe, logs: Path) -> Iterator[Service]:
    """Durable, unlike the tests': what it has committed outlives a kill."""
    user, password, name = (recipe.settings[f"POSTGRES_{k}"] for k in ("USER", "PASSWORD", "DB"))
    programs, port = find_postgres(), free_port()
    url = f"postgres://{user}:{password}@127.0.0.1:{port}/postgres"
    program, *options = recipe.command
    places = f"-D data -h 127.0.0.1 -p {port} -c unix_socket_directories=".split()
    with tempfile.TemporaryDirectory(prefix="frenetic-postgres-") as folder:
        service = Service(
            "postgres",
            [str(programs / program), *options, *places],
            Path(folder),
            logs / "postgres.log",
            ready=lambda: answers(lambda: psycopg.connect(url, connect_timeout=5).close()),
            port=port,
            account=make_cluster(programs, Path(folder), password, user),
        )
        try:
            service.start()
            service.wait()
            with psycopg.connect(url, autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            yield service
        finally:
            try:
                if not service.running:  # only a server can free a killed one's shared memory
                    service.start()
                    service.wait()
                service.stop(signal.SIGQUIT)
            finally:
                service.kill()


@contextmanager
def redis_service(recipe: Recipe, folder: Path, logs: Path) -> Iterator[Service]:
    port, password = free_port(), recipe.settings["REDISCLI_AUTH"]

    def ping() -> None:
        with redis.Redis("127.0.0.1", port, password=password, retry=None) as client:
            client.ping()

    command = [find_redis(), *recipe.command[1:], "--bind", "127.0.0.1", "--port", str(port)]
    service = Service(
        "redis", command, folder, logs / "redis.log", ready=lambda: answers(ping), port=port
    )
    with service.started():
        yield service
