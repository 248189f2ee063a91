"""A process with Django set up for one site, since a process can have only one set of settings."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Mapping
from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from tests.processes import environment


class ClerkError(Exception):
    """The function raised. The message is its traceback."""


class Clerk:
    def __init__(self, settings: Mapping[str, str], log: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._one_at_a_time = threading.Lock()
        arguments = (theirs, environment(**settings), log)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def call(self, function: str, *arguments: object) -> Any:
        with self._one_at_a_time:
            self._pipe.send((function, arguments))
            result = self._pipe.recv()
        if isinstance(result, ClerkError):
            raise result
        return result

    def close(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(pipe: Connection, settings: Mapping[str, str], log: Path) -> None:
    import django
    from django.db import close_old_connections

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # its parent ends it
    with log.open("a") as output:
        for descriptor in (1, 2):
            os.dup2(output.fileno(), descriptor)
    os.environ.clear()
    os.environ.update(settings, DJANGO_SETTINGS_MODULE="frenetic.settings")
    # `multiprocessing` hands on its parent's path, which leads to the code without the edits.
    sys.path[:0] = filter(None, settings.get("PYTHONPATH", "").split(os.pathsep))
    django.setup()
    while True:
        function, arguments = pipe.recv()
        try:
            pipe.send(resolve_name(function)(*arguments))
        except Exception:
            pipe.send(ClerkError(traceback.format_exc()))
        close_old_connections()
