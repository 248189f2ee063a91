"""What earns a stage's extra stars, judged from the match's events. The player is in seat 0."""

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
        def made(kind: type[e.Drew | e.Claimed | e.Attacked]) -> int:
            return sum(isinstance(event, kind) and event.seat == SEAT for event in events)

        results = [event.result for event in events if isinstance(event, e.GameWon)]
        match self.kind:
            case "quick":
                return made(e.Drew) + made(e.Claimed) <= self.figure
            case "claims":
                return made(e.Claimed) >= self.figure
            case "unarmed":
                return not made(e.Attacked)
            case "attacks":
                return made(e.Attacked) >= self.figure
            case "unbeaten":
                return all(result.winner == SEAT for result in results)
            case "army":
                return any(r.winner == SEAT and r.army.kind is self.army for r in results)
