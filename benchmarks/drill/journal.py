"""What a player sent and was sent. Times are the machine's, as the database's are."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from .reading import Shown

REDRAW_SECONDS = 5
SPECTATOR = -1  # in place of a seat
ACCEPTED = "accepted"
NOT_FINAL = ("try_again", "too_fast")  # they say nothing of whether the order stands


@dataclass(frozen=True, slots=True)
class Reply:
    code: str  # `ACCEPTED`, or a refusal's
    at: float
    newer: int = 0  # orders that the seat had made since


@dataclass(slots=True, eq=False)
class Sent:
    seat: int
    order: dict[str, Any]
    at: float
    copies: int = 0  # that reached a socket
    replies: list[Reply] = field(default_factory=list)
    probe: bool = False  # a second answer to a window, to see that the first is remembered

    @property
    def step(self) -> int:
        return self.order["step"]

    @property
    def move(self) -> dict[str, Any]:
        return self.order["move"]

    @property
    def accepted_at(self) -> float | None:
        return next((reply.at for reply in self.replies if reply.code == ACCEPTED), None)

    @property
    def refused(self) -> bool:
        """Every copy is known to have come to nothing."""
        final = [reply for reply in self.replies if reply.code not in NOT_FINAL]
        return self.accepted_at is None and len(final) == self.copies

    def __str__(self) -> str:
        move = " ".join(str(value) for value in self.move.values() if value not in (None, False))
        return f"seat {self.seat}'s '{move}' at step {self.step}"


@dataclass(frozen=True, slots=True)
class Frame:
    at: float
    sequence: int  # of the page, once it had taken this frame
    step: int
    parts: tuple[Shown, ...]


@dataclass
class Journal:
    seat: int
    opened_at: float = field(default_factory=time.time)
    orders: dict[str, Sent] = field(default_factory=dict)
    frames: list[Frame] = field(default_factory=list)
    tokens: set[str] = field(default_factory=set)
    redrawn_at: list[float] = field(default_factory=list)  # by each new connection

    def strike_out(self, since: float, taken_back_at: float) -> None:
        """What the database lost, and all that came until the page was drawn afresh."""
        latest = taken_back_at + REDRAW_SECONDS
        until = min([latest, *(at for at in self.redrawn_at if at > taken_back_at)])
        self.frames = [frame for frame in self.frames if not since <= frame.at < until]
        for sent in self.orders.values():
            sent.replies = [reply for reply in sent.replies if not since <= reply.at < until]


def time_of_day(at: float) -> str:
    """In UTC, as the logs have it."""
    return datetime.fromtimestamp(at, UTC).time().isoformat("milliseconds")
