"""The rush after a restart, when every page comes back at once and wants its game first."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

CROWD = 8  # sockets opening at once
PATIENCE_SECONDS = 6.0  # well within the time that Daphne gives a closed socket to finish
LOOK_SECONDS = 0.5

_opening = 0


@contextmanager
def opening() -> Iterator[None]:
    global _opening
    _opening += 1
    try:
        yield
    finally:
        _opening -= 1


def is_on() -> bool:
    return _opening > CROWD


async def passed() -> None:
    """For work that can wait, though not for ever."""
    for _ in range(round(PATIENCE_SECONDS / LOOK_SECONDS)):
        if not is_on():
            return
        await asyncio.sleep(LOOK_SECONDS)
