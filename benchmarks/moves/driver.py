"""The Node programs in `node/`: installing them, and giving the load driver its commands."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

NODE = Path(__file__).with_name("node")


class RunFailed(Exception):
    """A move was refused, lost or never answered, so the figures would mean nothing."""


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("The benchmark needs Node.js 20 or later, and npm, on PATH.")
    installed = NODE / "node_modules" / ".package-lock.json"
    locked = (NODE / "package-lock.json").stat().st_mtime
    if not installed.exists() or installed.stat().st_mtime < locked:
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        if subprocess.run(command, cwd=NODE).returncode:
            sys.exit("npm could not install boardgame.io.")


class Driver:
    def __init__(self, child: subprocess.Popen[str]) -> None:
        self._child = child

    def ask(self, command: str, **options: Any) -> dict[str, Any]:
        assert self._child.stdin and self._child.stdout
        print(json.dumps({"command": command, **options}), file=self._child.stdin, flush=True)
        answer: dict[str, Any] = json.loads(
            self._child.stdout.readline() or '{"error": "The load driver died."}'
        )
        if "error" in answer:
            raise RunFailed(answer["error"])
        return answer


@contextmanager
def driving() -> Iterator[Driver]:
    with subprocess.Popen(
        ["node", NODE / "driver.js"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            yield Driver(child)
        finally:
            child.kill()
