"""A scripted player, who knows only what their page shows."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from benchmarks.rig import Route, Table

from . import tactics
from .courier import Courier
from .journal import ACCEPTED, Sent
from .mischief import Mischief

RESERVE_SECONDS = 10  # left on the clock when a slow player moves
_THINKING = (0.2, 1.0)
_HURRYING = (0.12, 0.2)  # any sooner, and a claim would be a false start
_DAWDLING = (2.0, 5.0)  # over a sealed window, so that faults find answers waiting in it
_DAWDLERS = 0.1
_REWOUND = 4409


@dataclass
class Company:
    """What all the players share."""

    mischief: Mischief
    hurrying: bool = False  # the faults are over
    window_opened: asyncio.Event = field(default_factory=asyncio.Event)


class ScriptedPlayer(Courier):
    def __init__(
        self,
        table: Table,
        seat: int,
        route: Callable[[], Route],
        company: Company,
        rng: Random,
        slow: bool,
    ) -> None:
        super().__init__(table, seat, route, company.mischief)
        self._company, self._rng, self._slow = company, rng, slow
        self._thinking: asyncio.TimerHandle | None = None
        self._thinking_of = self._answered = 0  # steps
        self._drawn_for = 0  # which connection
        self._clock_ends = 0.0
        self._daring = False

    @property
    def seconds_left(self) -> float | None:
        """On the clock, while a slow player is thinking."""
        return self._clock_ends - time.time() if self._ponders and self.live.is_set() else None

    @property
    def _has_answered(self) -> bool:
        return self._answered == self.page.step and self.page.window_open

    @property
    def _ponders(self) -> bool:
        frame = self.page.frame
        my_turn = "my-move" in frame and frame.get("countdown") == "turn"
        return self._slow and my_turn and not self._company.hurrying

    def on_frame(self, changed: dict[str, str]) -> None:
        arrived_at = time.time()
        super().on_frame(changed)
        if "frame" not in changed:
            return
        self._clock_ends = time.time() + int(self.page.frame.get("left", 0)) / 1000
        if self._drawn_for != self.connections:
            self._drawn_for = self.connections
            self.journal.redrawn_at.append(arrived_at)
            self.resend()
            self.probe()
        elif self.page.window_open and "offer" in changed:
            self._company.window_opened.set()
        self.consider(afresh=self._slow)

    def on_answer(self, sent: Sent, code: str) -> None:
        if code in (ACCEPTED, "already_answered") and sent.move["type"] != "return":
            self._answered = max(self._answered, sent.step)
        self.consider()

    def on_lost(self) -> None:
        self._stop_thinking()
        self._daring = False
        if self.close_code == _REWOUND:  # the page is loaded again, and remembers nothing
            self.pending, self._answered = None, 0

    def dare(self) -> None:
        """Make no move until the line has been lost."""
        self._daring = True
        self._stop_thinking()

    def stop(self) -> None:
        super().stop()
        self._stop_thinking()

    def probe(self) -> None:
        """Answer an open window a second time, which a server that remembers will refuse."""
        if self._has_answered and self.live.is_set() and not self.pending:
            self.dispatch({"type": "pass"}, probe=True)

    def consider(self, afresh: bool = False) -> None:
        if self._daring or (self._thinking and self._thinking_of == self.page.step and not afresh):
            return
        self._stop_thinking()
        if self.live.is_set() and not (self.pending or self._has_answered) and self.page.moves():
            self._thinking_of = self.page.step
            self._thinking = asyncio.get_running_loop().call_later(self._pause(), self._act)

    def _act(self) -> None:
        self._thinking = None
        if move := tactics.choose(self.page, self._rng, may_claim=self._answered != self.page.step):
            self.dispatch(move)

    def _pause(self) -> float:
        if self._company.hurrying:
            return self._rng.uniform(*_HURRYING)
        if (left := self.seconds_left) is not None:
            return max(left - RESERVE_SECONDS, _HURRYING[0])
        roomy = self.page.window_open and int(self.page.frame["total"]) > 1000 * _DAWDLING[1]
        dawdles = roomy and self._rng.random() < _DAWDLERS
        return self._rng.uniform(*(_DAWDLING if dawdles else _THINKING))

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
            self._thinking = None
