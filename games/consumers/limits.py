"""How much one socket and one player may ask. A frantic one manages ten messages a second."""

from games import clock

MAX_MESSAGE_BYTES = 1024
MESSAGES_A_SECOND = 20
BURST = 60
DEAR_MESSAGE = 5  # what one counts as if it redraws the whole table, or writes beside a move
CUT_OFF_AFTER = 200  # messages over the allowance
MAX_BACKLOG = 300  # messages waiting to be handled
MAX_UNANSWERED_PINGS = 40  # a minute's

MAX_SOCKETS = 20  # for each player, on each server
OPENINGS_A_SECOND = 2
OPENINGS_BURST = 60


class Allowance:
    """A token bucket that can go into debt, which measures how hard it is being flooded."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, a_second: float = MESSAGES_A_SECOND, burst: float = BURST) -> None:
        self._rate, self._burst, self._left = a_second / 1000, burst, burst
        self._at = clock.monotonic_ms()

    def spend(self, cost: float = 1) -> bool:
        now = clock.monotonic_ms()
        self._left = min(self._left + (now - self._at) * self._rate, self._burst) - cost
        self._at = now
        return self._left >= 0

    def afford(self) -> bool:
        """As `spend`, but it runs up no debt."""
        self.spend(0)
        return self._left >= 1 and self.spend()

    @property
    def flooded(self) -> bool:
        return self._left < -CUT_OFF_AFTER

    @property
    def untouched(self) -> bool:
        self.spend(0)
        return self._left >= self._burst
