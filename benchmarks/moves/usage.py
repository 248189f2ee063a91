"""The CPU and memory that programs have used."""

from collections.abc import Mapping
from contextlib import suppress

import psutil


def cpu_seconds(pid: int) -> float:
    """With its children's. One that has ended passed its time to the parent that waited for it."""
    parent = psutil.Process(pid)
    while True:
        children = parent.children(recursive=True)
        with suppress(psutil.NoSuchProcess):
            spent = sum(sum(process.cpu_times()[:4]) for process in (*children, parent))
            if all(child.is_running() for child in children):  # or one might count twice
                return float(spent)


class CpuMeter:
    """Counts from when it is made."""

    def __init__(self, pids: Mapping[str, int]) -> None:
        self._before = {name: (pid, cpu_seconds(pid)) for name, pid in pids.items()}

    def ms_per(self, units: float) -> dict[str, float]:
        return {
            name: (cpu_seconds(pid) - before) * 1000 / units
            for name, (pid, before) in self._before.items()
        }


def resident_kb(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss / 1024)
