"""The engine's one entrance: a command in, events or a refusal out."""

from typing import assert_never

from . import attacks, claims, progress, turns
from . import commands as c
from . import events as e
from .chance import Chance
from .draft import Draft
from .refusals import Refusal, Refused, require
from .state import Controller, Ending, Over, State

TIMEOUTS_BEFORE_STAND_IN = 2


def decide(state: State, command: c.Command, chance: Chance) -> tuple[e.Event, ...]:
    """The events that a command causes. Raise `Refused` if it is not allowed.

    A claim or pass in an open window causes none: see `claims`.
    """
    return carry_out(state, command, chance)[1]


def carry_out(
    state: State, command: c.Command, chance: Chance
) -> tuple[State, tuple[e.Event, ...]]:
    """As `decide`, and also the state after those events."""
    require(not isinstance(state.phase, Over), Refusal.MATCH_OVER)
    if isinstance(command, c.Start):
        require(state.sequence == 0, Refusal.ALREADY_STARTED)
    else:
        require(state.sequence > 0, Refusal.NOT_STARTED)

    draft = Draft(state, chance)
    match command:
        case c.Act(seat, move):
            require(seat in range(state.rules.seats), Refusal.NO_SUCH_SEAT)
            _act(draft, seat, move)
        case c.Start():
            progress.start(draft, command)
        case c.CloseWindow(bids):
            claims.close_window(draft, bids)
        case c.Deal():
            progress.deal(draft)
        case c.TimeOut():
            _time_out(draft)
        case c.Abandon():
            draft.emit(e.Ended(Ending.ABANDONED))
        case c.Abort():
            draft.emit(e.Ended(Ending.ABORTED))
        case c.EndAsItStands():
            draft.emit(e.Ended(Ending.OUT_OF_TIME))
        case c.StandIn(seat):
            progress.stand_in(draft, seat)
        case c.RecordVote(seat, agrees, turn_hours):
            require(seat in range(state.rules.seats), Refusal.NO_SUCH_SEAT)
            draft.emit(e.Voted(seat, agrees, turn_hours))
        case c.ChangePace(turn_hours, mode):
            draft.emit(e.PaceChanged(turn_hours, mode))
        case c.CallTime():
            progress.call_time(draft)
        case _:
            assert_never(command)
    return draft.state, tuple(draft.events)


def _act(draft: Draft, seat: int, move: c.Move) -> None:
    match move:
        case c.Draw():
            turns.draw(draft, seat)
        case c.Discard(card):
            turns.discard(draft, seat, card)
        case c.Attack():
            attacks.attack(draft, seat, move)
        case c.Give(card):
            attacks.give(draft, seat, card)
        case c.Declare():
            turns.require_acting(draft.state, seat)
            progress.declare(draft, seat)
        case c.Claim(declare):
            claims.claim(draft, seat, declare)
        case c.Pass():
            claims.pass_(draft, seat)
        case c.Ready():
            progress.ready(draft, seat)
        case c.Resign():
            progress.resign(draft, seat)
        case c.Return():
            require(seat not in draft.state.resigned, Refusal.RESIGNED)
            away = seat in draft.state.away or draft.state.players[seat].timeouts
            require(away, Refusal.NOT_AWAY)
            draft.emit(e.Returned(seat))
        case _:
            assert_never(move)


def _time_out(draft: Draft) -> None:
    seat = draft.state.awaited
    if seat is None:
        raise Refused(Refusal.BETWEEN_GAMES)
    draft.emit(e.TimedOut(seat))
    player = draft.state.players[seat]
    if player.timeouts >= TIMEOUTS_BEFORE_STAND_IN and player.controller is Controller.PERSON:
        draft.emit(e.StoodIn(seat))
