"""The burst of sockets after a restart or a tournament's deal. Each page wants its game first."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from games.background import Message, in_thread, turn

T = TypeVar("T")

CROWD = 8  # sockets opening at once
PATIENCE_SECONDS = 6.0  # well within the time that Daphne gives a closed socket to finish
LOOK_SECONDS = 0.5
SPACING_SECONDS = 0.01  # for each page that we send on, since handshakes cannot be made to wait

_opening = 0
_expected_until = 0.0


def expect(message: Message) -> None:
    """They will come spaced out, and so never be a crowd at any one moment."""
    global _expected_until
    if message["sockets"] > CROWD:
        lasts = message["sockets"] * SPACING_SECONDS + LOOK_SECONDS
        _expected_until = max(_expected_until, time.monotonic() + lasts)


@contextmanager
def opening() -> Iterator[None]:
    global _opening
    _opening += 1
    try:
        yield
    finally:
        _opening -= 1


def is_on() -> bool:
    return _opening > CROWD or time.monotonic() < _expected_until


async def passed() -> None:
    """For work that can wait, though not for ever."""
    for _ in range(round(PATIENCE_SECONDS / LOOK_SECONDS)):
        if not is_on():
            return
        await asyncio.sleep(LOOK_SECONDS)


@dataclass
class _Batch(Generic[T]):
    keys: set[str] = field(default_factory=set)
    found: Mapping[str, T] | None = None


class Shortcut(Generic[T]):
    """One look-up for all the sockets that are waiting, in place of one each."""

    def __init__(self, look_up: Callable[[set[str]], Mapping[str, T]]) -> None:
        self._look_up = look_up
        self._next = _Batch[T]()

    async def find(self, key: str) -> T | None:
        """After `None`, which is all that it says when there is no burst, go the usual way."""
        if not is_on():
            return None
        batch = self._next
        batch.keys.add(key)
        async with turn(self._look_up.__name__):
            if batch is self._next:
                self._next = _Batch[T]()
            if batch.found is None:
                batch.found = await in_thread(self._look_up, batch.keys)
        return batch.found.get(key)
