"""How much one socket may send. A frantic player manages about ten messages a second."""

from games import clock

MAX_MESSAGE_BYTES = 1024
MESSAGES_A_SECOND = 20
BURST = 60
CUT_OFF_AFTER = 200  # messages over the allowance
MAX_BACKLOG = 300  # messages waiting to be handled


class Allowance:
    """A token bucket that can go into debt, which measures how hard it is being flooded."""

    def __init__(self) -> None:
        self._left = float(BURST)
        self._at = clock.monotonic_ms()

    def spend(self) -> bool:
        now = clock.monotonic_ms()
        self._left = min(self._left + (now - self._at) / 1000 * MESSAGES_A_SECOND, BURST) - 1
        self._at = now
        return self._left >= 0

    @property
    def flooded(self) -> bool:
        return self._left < -CUT_OFF_AFTER
