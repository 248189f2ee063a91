"""The people whom a table is waiting for, and until when. Who has yet to answer is a secret."""

from typing import Literal, NamedTuple

from games.engine import State

from .holidays import Spell, runs_out
from .timing import Tempo, Timing


class Wait(NamedTuple):
    kind: Literal["turn", "window", "pause", "away"]
    started: int
    length: int
    holidays: tuple[Spell, ...]

    @property
    def due(self) -> int:
        return self.when_run(self.length)

    def when_run(self, ms: int) -> int:
        return runs_out(self.started, ms, self.holidays)

    def continues(self, earlier: "Wait") -> bool:
        return (self.kind, self.started) == (earlier.kind, earlier.started)


def waits(state: State, timing: Timing, tempo: Tempo) -> dict[int, Wait]:
    def holidays(seat: int) -> tuple[Spell, ...]:
        return tuple(timing.holidays_of(seat, tempo))

    started, window = timing.clock_started, timing.window
    if state.paused:
        return {
            seat: Wait("pause", started, tempo.abandon_ms, holidays(seat)) for seat in state.away
        }
    if window and state.offer and state.window_open:
        return {
            seat: Wait("window", window.opened, tempo.window_ms, holidays(seat))
            for seat in state.people
            if seat != state.offer.seat and seat not in window.answers
        }
    if state.awaited is not None and state.awaited in state.people:
        return {state.awaited: Wait("turn", started, tempo.turn_ms, holidays(state.awaited))}
    return {}


def absences(timing: Timing, tempo: Tempo) -> dict[int, Wait]:
    """In correspondence, someone whose seat a stand-in has taken has a turn's time to come back."""
    return {
        seat: Wait("away", since, tempo.turn_ms, tuple(timing.holidays_of(seat, tempo)))
        for seat, since in timing.away_since.items()
        if tempo.correspondence
    }
