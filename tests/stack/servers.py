"""Run a command beside a throwaway PostgreSQL and Redis: `python -m tests.stack.servers pytest`."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from tests.processes import free_port, heed_ctrl_c

DEBIAN_POSTGRES = Path("/usr/lib/postgresql")  # its programs are not on PATH
START_SECONDS = 60


def main(command):
    if not command:
        sys.exit("usage: python -m tests.stack.servers COMMAND [ARGUMENT ...]")
    if not shutil.which(command[0]):
        sys.exit(f"There is no command {command[0]!r}.")
    postgres_programs, redis_program = find_postgres(), find_redis()
    unwind_on_signals()

    with ExitStack() as stack:
        urls = {
            "DATABASE_URL": stack.enter_context(postgres_server(postgres_programs)),
            "REDIS_URL": stack.enter_context(redis_server(redis_program)),
        }
        # Celery would prefer a developer's own CELERY_BROKER_URL to our settings.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("CELERY_")}
        env = inherited | urls | {"FRENETIC_TEST_STACK": "1"}
        child = subprocess.Popen(command, env=env, preexec_fn=heed_ctrl_c)
        stack.callback(_stop, child)
        try:
            code = child.wait()
        except KeyboardInterrupt:  # the terminal told the command too: let it tidy up
            code = child.wait()
    return code if code >= 0 else 128 - code


def find_postgres():
    """The folder with both `initdb` and `postgres`."""
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    debian = sorted(DEBIAN_POSTGRES.glob("*/bin/initdb"), reverse=True)
    for initdb in on_path + debian:
        if initdb.with_name("postgres").exists():
            return initdb.parent
    sys.exit("PostgreSQL is missing. Install it (apt install postgresql), or put initdb on PATH.")


def find_redis():
    return shutil.which("redis-server") or sys.exit(
        "Redis is missing. Install it (apt install redis-server), or put redis-server on PATH."
    )


def make_cluster(programs, folder, password, user="frenetic"):
    """Make `folder/data`, and return the account to run its server as, for `subprocess`."""
    (folder / "password").write_text(password)
    account = {}
    if os.geteuid() == 0:  # PostgreSQL will not run as root
        nobody = pwd.getpwnam("nobody")
        account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        for path in (folder, folder / "password"):
            os.chown(path, nobody.pw_uid, nobody.pw_gid)

    options = f"-D data -U {user} --pwfile=password -A scram-sha-256 -E UTF8 --locale=C -N"
    made = subprocess.run(
        [programs / "initdb", *options.split()],
        cwd=folder,
        capture_output=True,
        text=True,
        **account,
    )
    if made.returncode:
        sys.exit(f"initdb failed:\n{made.stderr}")
    return account


def unwind_on_signals():
    """Leave by an exception, so that the servers are stopped."""
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))


@contextmanager
def postgres_server(programs):
    password, port = secrets.token_hex(16), free_port()
    url = f"postgres://frenetic:{password}@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory(prefix="frenetic-postgres-") as name:
        folder = Path(name)
        account = make_cluster(programs, folder, password)
        options = f"-D data -h 127.0.0.1 -p {port} -F -c unix_socket_directories="
        options += " -N 400"  # connections, for every test worker's pools
        with _server(
            [programs / "postgres", *options.split()],
            folder,
            lambda: psycopg.connect(url, connect_timeout=5).close(),
            **account,
        ):
            yield url


@contextmanager
def redis_server(program, again_at=""):
    """`again_at` is the address of one that has stopped, to take its place."""
    old = urlsplit(again_at)
    password, port = old.password or secrets.token_hex(16), old.port or free_port()
    url = f"redis://:{password}@127.0.0.1:{port}/0"
    with tempfile.TemporaryDirectory(prefix="frenetic-redis-") as name:
        config = Path(name) / "redis.conf"
        config.write_text(f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n')
        with (
            redis.Redis.from_url(url, socket_timeout=5) as client,
            _server([program, config], config.parent, client.ping),
        ):
            yield url


@contextmanager
def _server(command, folder, probe, **account):
    log = folder / "log"
    with log.open("w") as output:
        # In its own session, so that Ctrl+C reaches the tests first.
        server = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=output, start_new_session=True, **account
        )
    try:
        give_up = time.monotonic() + START_SECONDS
        while not answers(probe):
            if server.poll() is not None or time.monotonic() > give_up:
                sys.exit(f"{Path(command[0]).name} did not start:\n{log.read_text()}")
            time.sleep(0.05)
        yield
    finally:
        _stop(server)


def answers(probe):
    try:
        probe()
    except (psycopg.OperationalError, redis.RedisError):
        return False
    return True


def _stop(process):
    process.send_signal(signal.SIGINT)  # on SIGTERM, PostgreSQL would wait for its clients
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
