"""The next thing that will happen at a table if nobody acts. There always is one."""

from dataclasses import dataclass
from enum import Enum, auto

from games.engine import ClaimMode, State
from games.engine.state import Over

from .timing import Tempo, Timing

BOT_THINK_MS = 900
DEAL_PAUSE_MS = 1500  # more before a bot's first move, for people to read their hands
COUNTDOWN_MS = 15_000
ABANDON_MS = 10 * 60_000


class Task(Enum):
    CLOSE_WINDOW = auto()
    LATE_CLAIM = auto()
    BOT_MOVE = auto()
    DEAL = auto()
    TIME_OUT = auto()
    ABANDON = auto()


@dataclass(frozen=True, slots=True)
class Duty:
    task: Task
    due: int

    @property
    def punctual(self) -> bool:
        """Whether players would notice it coming a second late, with the sweep."""
        return self.task not in (Task.TIME_OUT, Task.ABANDON)


def next_duty(state: State, timing: Timing, tempo: Tempo) -> Duty | None:
    """`None` only when the match is over."""
    window = timing.window
    if isinstance(state.phase, Over):
        return None
    if state.paused:
        return Duty(Task.ABANDON, timing.clock_started + ABANDON_MS)
    if state.awaited is None:
        return Duty(Task.DEAL, timing.clock_started + COUNTDOWN_MS)
    if window and state.window_open:
        racing = state.rules.claims is ClaimMode.RACE
        closes_at = window.race_closes_at if racing else window.sealed_closes_at
        return Duty(Task.CLOSE_WINDOW, closes_at(tempo.window_ms, state.rules.seats - 1))

    if state.awaited in state.people:
        duty = Duty(Task.TIME_OUT, timing.clock_started + tempo.turn_ms)
    else:
        pause = 0 if state.turn else DEAL_PAUSE_MS
        duty = Duty(Task.BOT_MOVE, timing.last_move + BOT_THINK_MS + pause)
    # A bot that was too slow for a short window may still beat the draw (rule 17).
    if window and (claims := window.claims()) and claims[0][0] <= duty.due:
        return Duty(Task.LATE_CLAIM, claims[0][0])
    return duty
