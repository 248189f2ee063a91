"""Races in browsers: what each page timed, which races count, and why one was lost."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import median
from typing import Any

from benchmarks.figures import percentile

from .races import FAR, NAMES, NEAR, Race, Reactions

TOLERANCE_MS = 10  # between the planned and the true gap between the two reactions
MOST_RUNS = 3  # for each race planned, on average
TARGET = 0.95


@dataclass(frozen=True)
class Times:
    """By one page's own clock. A card that was never painted leaves only the first."""

    arrived: float
    painted: float | None = None
    pressed: float | None = None  # when the browser took the press
    handled: float | None = None  # when the page's scripts got it
    on_guar: bool = False


def reactions(pages: Mapping[int, Times]) -> Reactions:
    return {seat: t.pressed - t.painted for seat, t in pages.items() if t.pressed and t.painted}


def counts(planned: Reactions, pressed: Reactions) -> bool:
    """Whether the presses were as far apart as planned. It must never depend on who won."""
    if pressed.keys() != planned.keys():
        return True  # a page that never showed the card is the product's fault
    miss = (pressed[NEAR] - pressed[FAR]) - (planned[NEAR] - planned[FAR])
    return abs(miss) <= TOLERANCE_MS


class Schedule:
    """The races still to run. One that does not count goes to the back, but not for ever."""

    def __init__(self, plans: Iterable[Reactions]) -> None:
        self._waiting = deque(plans)
        self._runs_left = MOST_RUNS * len(self._waiting)

    def __bool__(self) -> bool:
        return bool(self._waiting and self._runs_left)

    def __iter__(self) -> Iterator[Reactions]:
        while self:
            self._runs_left -= 1
            yield self._waiting.popleft()

    def ran(self, planned: Reactions, pressed: Reactions) -> None:
        if not counts(planned, pressed):
            self._waiting.append(planned)


@dataclass(frozen=True)
class Heat:
    """One running of a race."""

    race: Race
    pages: dict[int, Times]
    number: int  # at its table, from 1

    def errors(self, seat: int) -> dict[str, float]:
        """What the server added to that seat's true reaction, by where the time went."""
        page = self.pages[seat]
        if not (page.painted and page.pressed and page.handled):
            return {}
        parts = {"drawing": page.painted - page.arrived, "input": page.handled - page.pressed}
        if seat in self.race.stored:  # the rest is this round trip less the credit for it
            parts["line"] = self.race.stored[seat] - (page.handled - page.arrived)
        return parts

    def why_lost(self) -> str:
        quicker, winner = self.race.quicker, self.race.winner
        own, rivals = self.errors(quicker), self.errors(winner)
        if not own:
            return "never drawn"
        behind = {part: own[part] - rivals.get(part, 0) for part in own}
        worst = max(behind, key=behind.__getitem__)
        margin = abs(self.race.planned[FAR] - self.race.planned[NEAR])
        if "line" in own or sum(behind.values()) >= margin:
            return worst
        # The page was prompt enough, and yet the server never timed its claim.
        return "not held for" if self.pages[quicker].on_guar else "no Guar! to press"


def summary(seat: int, heats: Sequence[Heat]) -> dict[str, Any]:
    """Over the heats in which that seat was to be the quicker."""
    counted: list[Heat] = []
    rerun: list[Heat] = []
    for heat in heats:
        if heat.race.quicker == seat:
            (counted if counts(heat.race.planned, heat.race.pressed) else rerun).append(heat)
    lost = [heat for heat in counted if heat.race.winner != seat]
    both = [h.race.pressed for h in counted if len(h.race.pressed) == len(NAMES)]
    return {
        "races": len(counted),
        "won": len(counted) - len(lost),
        "rerun": len(rerun),
        "rerun_won": sum(heat.race.winner == seat for heat in rerun),
        "sooner_ms": median(abs(p[FAR] - p[NEAR]) for p in both) if both else None,
        "errors_ms": _spreads([heat.errors(seat) for heat in heats]),
        "lost": [{"why": heat.why_lost()} | asdict(heat) for heat in lost],
    }


def is_fair(found: Mapping[str, Any], planned: int) -> bool:
    """A race that never came to count is not a win."""
    return found["won"] / planned >= TARGET


def _spreads(errors: Sequence[Mapping[str, float]]) -> dict[str, list[float]]:
    """Each part's median and 95th percentile."""
    parts: dict[str, list[float]] = {}
    for each in errors:
        for part, ms in each.items():
            parts.setdefault(part, []).append(ms)
    return {part: [median(all_ms), percentile(all_ms, 95)] for part, all_ms in parts.items()}
