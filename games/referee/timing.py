"""What the referee remembers beside the engine's state. None of it is part of the record."""

from dataclasses import dataclass, field

from .window import Window


@dataclass(frozen=True, slots=True)
class Tempo:
    """A table's options for time."""

    turn_ms: int
    window_ms: int
    rated: bool = False


@dataclass(slots=True)
class Timing:
    clock_started: int = 0  # of this turn, swap, countdown or pause
    last_move: int = 0
    window: Window | None = None
    offer_gone: int | None = None
    lockouts: dict[int, int] = field(default_factory=dict)  # seat: until
    receipts: dict[int, list[str]] = field(default_factory=dict)  # seat: its latest order ids
    absent: list[int] = field(default_factory=list)  # away ever since a rated game was dealt
