"""The only place where play reads the time. Call these through the module: tests replace them."""

import time
from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)


def monotonic_ms() -> float:
    # On Windows before Python 3.13, `time.monotonic` moves in steps of 16 ms.
    return time.perf_counter() * 1000
