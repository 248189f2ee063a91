"""Waiting for other processes, without holding up the players."""

import asyncio
import math
import time
from collections.abc import Callable


async def until(
    probe: Callable[[], object], seconds: float = math.inf, every: float = 0.02
) -> bool:
    """Whether it came true in time."""
    give_up = time.monotonic() + seconds
    while not probe():
        if time.monotonic() > give_up:
            return False
        await asyncio.sleep(every)
    return True
