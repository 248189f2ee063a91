"""The runner behind `make test-stack`."""

import os
import signal
import sys
import tempfile
from pathlib import Path

import pytest

from tests.processes import Process, run
from tests.stack import servers

RUNNER = (sys.executable, "-m", "tests.stack.servers")

NAME_THE_SERVERS = """
import os, pathlib, redis, tempfile
(pid_file,) = pathlib.Path(tempfile.gettempdir()).glob("frenetic-postgres-*/data/postmaster.pid")
redis_pid = redis.Redis.from_url(os.environ["REDIS_URL"]).info()["process_id"]
print(pid_file.read_text().split()[0], redis_pid, "are up", flush=True)
"""


@pytest.fixture
def temporary():
    """Not under `tmp_path`, which PostgreSQL's unprivileged user cannot reach."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def assert_nothing_is_left(output, temporary):
    postgres_pid, redis_pid, *_ = output.split()
    for pid in (postgres_pid, redis_pid):
        with pytest.raises(ProcessLookupError):
            os.getpgid(int(pid))
    assert not list(temporary.iterdir())


@pytest.mark.stack
def test_it_returns_the_exit_code_and_leaves_nothing(tmp_path, temporary):
    script = NAME_THE_SERVERS + "raise SystemExit(7)"
    finished = run(*RUNNER, sys.executable, "-c", script, cwd=tmp_path, TMPDIR=temporary)
    assert finished.returncode == 7, finished.stderr
    assert_nothing_is_left(finished.stdout, temporary)


@pytest.mark.stack
def test_it_leaves_nothing_when_it_is_terminated(tmp_path, temporary):
    script = NAME_THE_SERVERS + "import signal; signal.pause()"
    with Process(*RUNNER, sys.executable, "-c", script, cwd=tmp_path, TMPDIR=temporary) as runner:
        runner.until_it_says("are up")
        assert runner.stop(signal.SIGTERM) == 128 + signal.SIGTERM
        assert_nothing_is_left(runner.output, temporary)


@pytest.mark.parametrize("find", [servers.find_postgres, servers.find_redis])
def test_a_missing_server_is_explained(find, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(servers, "DEBIAN_POSTGRES", tmp_path)
    with pytest.raises(SystemExit, match=r"is missing\. Install it"):
        find()
