"""Claiming a discard: "Guar!" (rules 15 to 18).

The engine has no clock. While a window is open it only checks each claim or pass; the caller
keeps them, and hands the claims back as bids when it closes the window.
"""

from . import events as e
from .armies import best_army
from .commands import Bid
from .draft import Draft
from .progress import declare
from .refusals import Refusal, Refused, require
from .rules import ClaimMode
from .state import Offer, State

DEAD_HEAT_MS = 10


def claim(draft: Draft, seat: int, declares: bool) -> None:
    state = draft.state
    offer = _require_claimable(state, seat, declares)
    if not offer.window_open:
        open_to_all = state.rules.claims is ClaimMode.RACE
        require(open_to_all or seat == state.awaited, Refusal.WINDOW_CLOSED)
        _take(draft, offer, Bid(seat, declare=declares), race=())


def pass_(draft: Draft, seat: int) -> None:
    offer = _require_rivals_offer(draft.state, seat)
    require(offer.window_open, Refusal.WINDOW_CLOSED)


def close_window(draft: Draft, bids: tuple[Bid, ...]) -> None:
    state = draft.state
    offer = state.offer
    if offer is None or not offer.window_open:
        raise Refused(Refusal.WINDOW_CLOSED)
    for bid in bids:
        _require_claimable(state, bid.seat, bid.declare)

    nearness = state.rules.rivals_of(offer.seat).index
    if not bids:
        draft.emit(e.WindowClosed())
    elif state.rules.claims is ClaimMode.SEALED:
        _take(draft, offer, min(bids, key=lambda b: (not b.declare, nearness(b.seat))), race=())
    else:
        by_speed = sorted(bids, key=lambda b: (b.reaction_ms, nearness(b.seat)))
        winner = max(
            (b for b in by_speed if b.reaction_ms <= by_speed[0].reaction_ms + DEAD_HEAT_MS),
            key=lambda b: (b.fingers, state.players[b.seat].attacks, -nearness(b.seat)),
        )
        _take(draft, offer, winner, race=(winner, *(b for b in by_speed if b is not winner)))


def _require_claimable(state: State, seat: int, declares: bool) -> Offer:
    offer = _require_rivals_offer(state, seat)
    if declares or seat in state.must_draw:
        wins = best_army((*state.players[seat].hand, offer.card), state.rules.deck)
        require(wins, Refusal.NO_ARMY if declares else Refusal.MUST_DRAW)
    return offer


def _require_rivals_offer(state: State, seat: int) -> Offer:
    offer = state.offer
    if offer is None:
        raise Refused(Refusal.NOTHING_TO_CLAIM)
    require(seat in range(state.rules.seats), Refusal.NO_SUCH_SEAT)
    require(seat != offer.seat, Refusal.OWN_DISCARD)
    return offer


def _take(draft: Draft, offer: Offer, winner: Bid, race: tuple[Bid, ...]) -> None:
    draft.emit(e.Claimed(winner.seat, offer.card, offer.seat, race))
    if winner.declare:
        declare(draft, winner.seat)
