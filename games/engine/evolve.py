"""Applying events. Nothing here validates, shuffles or scores."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, assert_never

from . import events as e
from .cards import Cards, in_order, without
from .state import (
    Acting,
    Controller,
    Drawing,
    Intermission,
    Offer,
    Over,
    Player,
    State,
    Swapping,
    new_match,
)

# After these a new decision is awaited, so a move that answered the last one is stale.
_NEW_STEP = (
    e.Dealt,
    e.Drew,
    e.Discarded,
    e.Claimed,
    e.Stole,
    e.SwapProposed,
    e.TurnPassed,
    e.GameWon,
    e.GameVoided,
    e.Ended,
)


def evolve(state: State, event: e.Event) -> State:
    step = state.step + isinstance(event, _NEW_STEP)
    return replace(_apply(state, event), sequence=state.sequence + 1, step=step)


def replay(events: Sequence[e.Event]) -> State:
    """The state after a match's events, which start with `Began`."""
    if not events or not isinstance(events[0], e.Began):
        raise ValueError("A match's events start with Began.")
    return reduce(evolve, events, new_match(events[0].rules))


def _apply(state: State, event: e.Event) -> State:
    players, phase = state.players, state.phase
    match event:
        case e.Began(_, bots, starter):
            for seat in bots:
                state = _change(state, seat, controller=Controller.BOT)
            return replace(state, starter=starter)
        case e.Dealt(_, starter, hands, deck):
            dealt = (replace(p, hand=hand, pile=()) for p, hand in zip(players, hands, strict=True))
            return replace(
                state,
                players=tuple(dealt),
                deck=deck,
                phase=Drawing(starter),
                face_down=None,
                last_game=None,
                deals=state.deals + 1,
                turn=0,
                must_draw=(),
            )
        case e.Drew(seat, card):
            state = _draw(state, seat, (card,))
            if seat in state.must_draw:
                state = replace(state, must_draw=tuple(s for s in state.must_draw if s != seat))
            return replace(state, phase=Acting(seat, card), turn=state.turn + 1)
        case e.Reshuffled(cards, victim):
            swept = (
                replace(p, pile=p.pile[-1:] if seat == victim else ())
                for seat, p in enumerate(players)
            )
            return replace(state, players=tuple(swept), deck=state.deck + cards)
        case e.Discarded(seat, card):
            state = _lay(state, seat, seat, (card,))
            return replace(state, phase=Drawing(state.rules.left_of(seat), Offer(card, seat)))
        case e.WindowClosed():
            assert isinstance(phase, Drawing) and phase.offer
            closed = replace(phase.offer, window_open=False)
            return replace(state, phase=Drawing(phase.seat, closed))
        case e.Claimed(seat, card, discarder):
            state = _change(state, discarder, pile=players[discarder].pile[:-1])
            state = _trade(state, seat, gain=(card,))
            if state.rules.no_hogging and seat not in state.must_draw:
                state = replace(state, must_draw=(*state.must_draw, seat))
            return replace(state, phase=Acting(seat, card, claimed=card), turn=state.turn + 1)
        case e.Attacked(seat, victim, card):
            state = _lay(state, seat, victim, (card,))
            return _change(state, seat, attacks=players[seat].attacks + 1)
        case e.Buried(seat, cards):
            return replace(_trade(state, seat, lose=cards), deck=state.deck + cards)
        case e.Refilled(seat, cards):
            return _draw(state, seat, cards)
        case e.Stole(seat, victim, card):
            assert isinstance(phase, Acting)
            state = _trade(_trade(state, victim, lose=(card,)), seat, gain=(card,))
            return replace(state, phase=replace(phase, gained=card))
        case e.SwapProposed(seat, victim, gift):
            return replace(state, phase=Swapping(victim, seat, gift))
        case e.CardsSwapped(seat, victim, gift, received):
            state = _trade(state, seat, lose=(gift,), gain=(received,))
            return _trade(state, victim, lose=(received,), gain=(gift,))
        case e.HandsSwapped(seat, victim):
            state = _change(state, seat, hand=players[victim].hand)
            return _change(state, victim, hand=players[seat].hand)
        case e.TurnPassed(seat):
            return replace(state, phase=Drawing(seat))
        case e.GameWon():
            return _game_won(state, event)
        case e.GameVoided():
            return replace(state, phase=Intermission(), voids_in_a_row=state.voids_in_a_row + 1)
        case e.Readied(seat):
            assert isinstance(phase, Intermission)
            return replace(state, phase=Intermission((*phase.ready, seat)))
        case e.TimedOut(seat):
            return _change(state, seat, timeouts=players[seat].timeouts + 1)
        case e.StoodIn(seat):
            return _change(state, seat, controller=Controller.STAND_IN)
        case e.Returned(seat):
            return _change(state, seat, controller=Controller.PERSON, timeouts=0)
        case e.Resigned(seat):
            state = _change(state, seat, controller=Controller.STAND_IN)
            return replace(state, resigned=(*state.resigned, seat))
        case e.Voted():
            return state
        case e.PaceChanged(_, claims):
            return replace(state, rules=replace(state.rules, claims=claims))
        case e.TimeCalled():
            return replace(state, time_is_up=True)
        case e.Ended(ending):
            return replace(state, phase=Over(ending))
        case _:
            assert_never(event)


def _game_won(state: State, event: e.GameWon) -> State:
    result = event.result
    state = _trade(state, result.winner, lose=(event.face_down,))
    players = tuple(
        replace(
            p,
            wins=p.wins + result.wins * (seat == result.winner),
            score=p.score + result.points[seat],
        )
        for seat, p in enumerate(state.players)
    )
    return replace(
        state,
        players=players,
        phase=Intermission(),
        face_down=event.face_down,
        starter=result.winner,
        voids_in_a_row=0,
        last_game=result,
        extra_wins=state.extra_wins + result.wins - 1,
    )


def _change(state: State, seat: int, **fields: Any) -> State:
    players: list[Player] = list(state.players)
    players[seat] = replace(players[seat], **fields)
    return replace(state, players=tuple(players))


def _trade(state: State, seat: int, lose: Cards = (), gain: Cards = ()) -> State:
    return _change(state, seat, hand=in_order(without(state.players[seat].hand, *lose) + gain))


def _draw(state: State, seat: int, cards: Cards) -> State:
    return replace(_trade(state, seat, gain=cards), deck=state.deck[len(cards) :])


def _lay(state: State, seat: int, pile_owner: int, cards: Cards) -> State:
    state = _trade(state, seat, lose=cards)
    return _change(state, pile_owner, pile=state.players[pile_owner].pile + cards)
