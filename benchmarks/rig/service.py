"""One of a site's programs, which can be killed and started again."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from tests.processes import Process


@dataclass(eq=False)
class Service:
    name: str
    command: list[str]
    folder: Path
    log: Path  # of every run
    settings: dict[str, str] = field(default_factory=dict)
    ready: Callable[[], bool] = lambda: True
    host: str = "127.0.0.1"
    port: int = 0
    account: dict[str, Any] = field(default_factory=dict)
    niceness: int = 0
    started_at: float = 0.0
    _process: Process | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.running

    @property
    def pid(self) -> int:
        assert self._process, f"{self.name} has not been started"
        return self._process.pid

    def processes(self) -> list[psutil.Process]:
        """Itself and its children."""
        parent = psutil.Process(self.pid)
        return [parent, *parent.children(recursive=True)]

    @contextmanager
    def started(self) -> Iterator[None]:
        """Ready inside the block, and killed after it."""
        try:
            self.start()
            self.wait()
            yield
        finally:
            self.kill()

    def start(self) -> None:
        """Returns at once: see `wait`."""
        assert not self.running, f"{self.name} is already running"
        self.started_at = time.time()
        self._process = Process(
            *self.command, cwd=self.folder, log=self.log, account=self.account, **self.settings
        )
        if self.niceness:
            lower_priority(self.pid, self.niceness)

    def wait(self) -> None:
        """Until it is ready. Raises, quoting its log, if it dies first."""
        assert self._process
        self._process.until(self.ready)

    def send_signal(self, number: signal.Signals) -> None:
        if self.running:
            os.kill(self.pid, number)

    def stop(self, number: signal.Signals = signal.SIGTERM) -> None:
        """Ask it to leave, and wait until it has."""
        if self._process and self.running:
            with suppress(ProcessLookupError):
                self._process.stop(number)

    def kill(self) -> None:
        """SIGKILL, children and all."""
        if self._process:
            self._process.kill()


def lower_priority(pid: int, niceness: int) -> None:
    """Of a process that leads its own session. Linux may share out the CPU among sessions first."""
    os.setpriority(os.PRIO_PROCESS, pid, niceness)
    if os.getsid(pid) == pid and (group := Path(f"/proc/{pid}/autogroup")).exists():
        group.write_text(str(niceness))
