"""What earns a stage's stars, judged from the match's events. The player is in seat 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.engine import ArmyKind
from games.engine import events as e

SEAT = 0


@dataclass(frozen=True, slots=True)
class Feat:
    kind: Literal["quick", "claims", "unarmed", "attacks", "unbeaten", "army"]
    figure: int = 0
    army: ArmyKind | None = None

    def is_done(self, events: Sequence[e.Event]) -> bool:
        results = [event.result for event in events if isinstance(event, e.GameWon)]
        match self.kind:
            case "quick":
                return _turns(events) <= self.figure
            case "claims":
                return _count(e.Claimed, events) >= self.figure
            case "unarmed":
                return not _count(e.Attacked, events)
            case "attacks":
                return _count(e.Attacked, events) >= self.figure
            case "unbeaten":
                return all(result.winner == SEAT for result in results)
            case "army":
                return any(r.winner == SEAT and r.army.kind is self.army for r in results)


def played_in_person(events: Sequence[e.Event]) -> bool:
    """Whether the player made at least half of their turns, as a timeout may draw and declare.

    A stand-in adds no turns of its own, because a table with nobody at it is paused.
    """
    return 2 * _count(e.TimedOut, events) <= _turns(events)


def _turns(events: Sequence[e.Event]) -> int:
    return _count(e.Drew, events) + _count(e.Claimed, events)


def _count(
    kind: type[e.Drew | e.Claimed | e.Attacked | e.TimedOut], events: Sequence[e.Event]
) -> int:
    return sum(isinstance(event, kind) and event.seat == SEAT for event in events)
