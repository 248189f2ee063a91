"""A socket's round trip, timed by the server alone."""

import secrets
from statistics import median

from games import clock

SAMPLES = 7
WARM_UP = 3  # pings sent back to back at first, so the first race is already fair


class LagMeter:
    def __init__(self) -> None:
        self._awaited: list[tuple[int, float]] = []  # lists, as a deque is ten times the size
        self._samples: list[float] = []
        self._pongs = 0
        self.round_trip_ms = 0
        self.unanswered = 0  # pings since the last pong

    @property
    def samples(self) -> int:
        return len(self._samples)

    def ping(self) -> int:
        number = secrets.randbits(31)
        self.unanswered += 1
        self._awaited = [*self._awaited, (number, clock.monotonic_ms())][-SAMPLES:]
        return number

    def pong(self, number: int, arrived_ms: float) -> bool:
        """Whether it answered a ping. Each is answered once."""
        for ping in self._awaited:
            if ping[0] == number:
                self._awaited.remove(ping)
                self._samples = [*self._samples, arrived_ms - ping[1]][-SAMPLES:]
                self._pongs += 1
                self.round_trip_ms, self.unanswered = self._usual(), 0
                return True
        return False

    def _usual(self) -> int:
        """A page that is loading answers late, so the quickest counts until those pings are past.

        After that the median does, since a phone's line is often slower than its best.
        """
        loaded = self._pongs >= WARM_UP + SAMPLES
        return round(median(self._samples) if loaded else min(self._samples))
