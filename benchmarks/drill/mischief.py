"""Which messages are going astray just now."""

from collections import Counter
from enum import StrEnum
from random import Random


class Trick(StrEnum):
    DROP_ORDERS = "drop orders"
    REPEAT_ORDERS = "repeat orders"
    DROP_REPLIES = "drop replies"
    CUT_LINES = "cut sockets in mid-order"
    DROP_UPDATES = "drop pub/sub messages"
    REPEAT_UPDATES = "repeat pub/sub messages"
    DROP_TASKS = "drop Celery tasks"
    REPEAT_TASKS = "repeat Celery tasks"


_SHARES = {
    Trick.CUT_LINES: 0.25,
    Trick.DROP_TASKS: 1,
    Trick.REPEAT_TASKS: 1,
    Trick.REPEAT_ORDERS: 1,
}


class Mischief:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.active: set[Trick] = set()
        self.played = Counter[Trick]()

    def strikes(self, trick: Trick) -> bool:
        """Ask once for each message."""
        struck = trick in self.active and self.rng.random() < _SHARES.get(trick, 0.5)
        self.played[trick] += struck
        return struck
