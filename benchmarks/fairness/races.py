"""What a race is meant to be, what came of it, and the sums over many."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import median
from typing import Any

from benchmarks.figures import percentile

FAR, NEAR = 1, 3  # seats; the players between them do the discarding
NAMES = {FAR: "far", NEAR: "near"}
HUMAN_MS = (200, 450)
SOONER_MS = 50

Reactions = dict[int, float]  # by seat


@dataclass(frozen=True)
class Race:
    planned: Reactions
    pressed: Reactions  # as each client timed itself
    stored: Reactions  # as the server did; a claim that came too late has none
    winner: int

    @property
    def quicker(self) -> int:
        return min(self.planned, key=self.planned.__getitem__)


def plan(rng: Random, near_slower_by: float) -> Reactions:
    quicker = rng.uniform(*HUMAN_MS)
    return {FAR: quicker + max(-near_slower_by, 0), NEAR: quicker + max(near_slower_by, 0)}


def each_way(rng: Random, count: int) -> list[Reactions]:
    """So many with each player the quicker, shuffled."""
    plans = [plan(rng, ms) for ms in (SOONER_MS, -SOONER_MS) * count]
    rng.shuffle(plans)
    return plans


def wins_of(seat: int, races: Sequence[Race]) -> dict[str, Any]:
    """Over the races in which that seat was the quicker."""
    own = [race for race in races if race.quicker == seat]
    won = sum(race.winner == seat for race in own)
    return {"races": len(own), "won": won, "share": won / len(own)}


def timing_error(seat: int, races: Sequence[Race]) -> dict[str, float] | None:
    """How much slower the server took that seat to be than it was."""
    errors = [race.stored[seat] - race.pressed[seat] for race in races if seat in race.stored]
    if not errors:
        return None
    return {"p1": percentile(errors, 1), "median": median(errors), "p99": percentile(errors, 99)}


def gain(races: Sequence[Race]) -> dict[str, float | None]:
    """For the near player: the time taken off its reaction, and how slow it could be and win."""
    error = timing_error(NEAR, races)
    won: list[float] = []
    lost: list[float] = []
    for race in races:
        (won if race.winner == NEAR else lost).append(race.pressed[NEAR] - race.pressed[FAR])
    return {
        "races": len(races),
        "gain_ms": -error["median"] if error else None,
        "slowest_win_ms": max(won, default=None),
        "quickest_loss_ms": min(lost, default=None),
    }
