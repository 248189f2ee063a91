"""Summing up measurements, and writing them down with what they were measured on."""

import json
import math
import os
import platform
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from tests.processes import CHECKOUT

RESULTS = CHECKOUT / "data" / "benchmarks"
PACKAGES = ("django", "channels", "daphne", "celery", "psycopg", "redis")


def percentile(values: Iterable[float], percent: float) -> float:
    """The least value that so many of them do not exceed."""
    ranked = sorted(values)
    return ranked[max(math.ceil(len(ranked) * percent / 100), 1) - 1]


def spread(values: Sequence[float]) -> dict[str, float]:
    return {"median": median(values), "least": min(values), "most": max(values)}


def output_of(*command: str | Path) -> str:
    try:
        return subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True).stdout.strip()
    except FileNotFoundError:
        return ""


def write(path: Path, figures: Mapping[str, Any], versions: Mapping[str, str]) -> None:
    about = {
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "commit": output_of("git", "describe", "--always", "--dirty"),
        "machine": {
            "system": f"{platform.system()} {platform.machine()}",
            "processor": _processor(),
            "cores": os.cpu_count(),
            "memory_gib": round(psutil.virtual_memory().total / 2**30),
        },
        "versions": {
            "python": sys.version,
            "python_configured_with": sysconfig.get_config_var("CONFIG_ARGS"),
            **{name: version(name) for name in PACKAGES},
            **versions,
        },
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(_rounded(about | dict(figures)), indent=2) + "\n")


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the heading. It is Markdown, for the docs."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print()
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        print("|", " | ".join(map(str.ljust, row, widths)), "|")


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor())


def _rounded(data: Any) -> Any:
    return json.loads(json.dumps(data), parse_float=lambda text: round(float(text), 3))
