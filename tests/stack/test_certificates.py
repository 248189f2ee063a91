"""Real servers with TLS, whose certificates the site must check."""

import os
import signal
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from kombu import Connection
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from tests.processes import Process, free_port
from tests.production.environments import PRODUCTION, settings_with
from tests.stack.servers import find_postgres, find_redis, make_cluster

pytestmark = pytest.mark.stack

SIGN = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
    " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
)
# The name asked for, whether the system trusts the certificate, and whether that should do.
CASES = [("localhost", True, True), ("localhost", False, False), ("127.0.0.1", True, False)]


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory() as name:
        subprocess.run(SIGN.split(), cwd=name, check=True, capture_output=True)
        yield Path(name)


def trust(monkeypatch, folder, trusted):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(folder / "cert"))


def connects(attempt):
    try:
        attempt()
    except (RedisError, OperationalError, psycopg.OperationalError) as error:
        if "certificate" not in str(error):
            raise
        return False
    return True


def test_celery_and_the_site_check_rediss(folder, monkeypatch):
    port = free_port()
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    options += " --tls-cert-file cert --tls-key-file key"
    with Process(find_redis(), *options.split(), cwd=folder) as server:
        server.until_it_says("Ready to accept")
        for host, trusted, good in CASES:
            trust(monkeypatch, folder, trusted)
            given = settings_with(**PRODUCTION | {"REDIS_URL": f"rediss://{host}:{port}/0"})
            with Connection(given["CELERY_BROKER_URL"]) as broker:
                assert connects(broker.connect) == good
            with closing(Redis.from_url(given["REDIS_URL"], retry=None)) as client:
                assert connects(client.ping) == good


def test_verify_full_trusts_what_the_system_does(folder, monkeypatch):
    programs, port = find_postgres(), free_port()
    account = make_cluster(programs, folder, "hush")
    for name in ("key", "cert") if account else ():
        os.chown(folder / name, account["user"], account["group"])
    options = f"-D data -h 127.0.0.1 -p {port} -c unix_socket_directories= -c ssl=on"
    options += " -c ssl_cert_file=../cert -c ssl_key_file=../key"
    monkeypatch.setenv("HOME", str(folder))
    with Process(programs / "postgres", *options.split(), cwd=folder, account=account) as server:
        server.until_it_says("ready to accept")
        for host, trusted, good in CASES:
            trust(monkeypatch, folder, trusted)
            url = f"postgres://frenetic:hush@{host}:{port}/postgres?sslmode=verify-full"
            given = settings_with(**PRODUCTION | {"DATABASE_URL": url})["DATABASES"]["default"]
            root = given["OPTIONS"]["sslrootcert"]
            assert connects(lambda u=url, r=root: psycopg.connect(u, sslrootcert=r).close()) == good
        server.stop(signal.SIGQUIT)
