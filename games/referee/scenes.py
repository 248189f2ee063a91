"""A table as one viewer may see it: the engine's view, with the clock and their own answer."""

from dataclasses import dataclass
from typing import Literal

from games.engine import Stage, State, View, view

from .duties import ABANDON_MS, COUNTDOWN_MS
from .timing import Tempo, Timing
from .window import Answer

Answered = Literal["claim", "pass", "draw"] | None


@dataclass(frozen=True, slots=True)
class Countdown:
    kind: Literal["turn", "window", "deal", "pause"]
    total_ms: int
    left_ms: int


@dataclass(frozen=True, slots=True)
class Scene:
    view: View
    countdown: Countdown | None
    token: str
    answer: Answered


def scene(state: State, timing: Timing, tempo: Tempo, now: int, seat: int | None) -> Scene:
    seen, window = view(state, seat), timing.window
    token, answer = "", None
    if window and seen.offer and seat not in (None, seen.offer.seat):
        token = window.token
        if seen.offer.window_open and seat in state.people:
            answer = window.answers.get(seat)
    return Scene(seen, _countdown(seen, timing, tempo, now), token, _describe(answer))


def _describe(answer: Answer | None) -> Answered:
    if answer is None:
        return None
    return "claim" if answer.bid else "draw" if answer.draws else "pass"


def _countdown(seen: View, timing: Timing, tempo: Tempo, now: int) -> Countdown | None:
    """Not the real deadline, which would give away a held claim or a bot's plan."""

    def left(total: int, started: int = timing.clock_started) -> int:
        return min(max(started + total - now, 0), total)

    if seen.stage is Stage.OVER:
        return None
    if seen.paused:
        return Countdown("pause", ABANDON_MS, left(ABANDON_MS))
    if seen.stage is Stage.INTERMISSION:
        return Countdown("deal", COUNTDOWN_MS, left(COUNTDOWN_MS))
    if timing.window and seen.window_open:
        return Countdown("window", tempo.window_ms, left(tempo.window_ms, timing.window.opened))
    return Countdown("turn", tempo.turn_ms, left(tempo.turn_ms))
