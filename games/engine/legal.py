"""The moves open to a seat, worked out from its view alone."""

from collections.abc import Iterator

from . import commands as c
from .armies import best_army
from .cards import Card, without
from .rules import ClaimMode
from .views import Stage, View


def legal_moves(view: View) -> tuple[c.Move, ...]:
    """Exactly the moves that `decide` accepts from this seat."""
    if view.seat is None or view.stage is Stage.OVER:
        return ()
    return tuple(dict.fromkeys(_moves(view, view.seat)))


def _moves(view: View, seat: int) -> Iterator[c.Move]:
    me = view.players[seat]
    if view.stage is Stage.DRAWING:
        yield from _before_drawing(view, seat)
    elif view.stage is Stage.ACTING and view.awaited == seat:
        yield from _holding_six(view, seat)
    elif view.stage is Stage.SWAPPING and view.awaited == seat:
        yield from map(c.Give, view.hand)
    elif view.stage is Stage.INTERMISSION and not me.ready:
        yield c.Ready()
    if not me.resigned:
        yield c.Resign()
        if me.timeouts:
            yield c.Return()


def _before_drawing(view: View, seat: int) -> Iterator[c.Move]:
    offer, is_next = view.offer, view.awaited == seat
    if is_next and not view.window_open:
        yield c.Draw()
    if offer is None or offer.seat == seat:
        return
    if offer.window_open:
        yield c.Pass()
    if offer.window_open or is_next or view.rules.claims is ClaimMode.RACE:
        wins = best_army((*view.hand, offer.card), view.rules.deck)
        if wins or not view.must_draw:
            yield c.Claim()
        if wins:
            yield c.Claim(declare=True)


def _holding_six(view: View, seat: int) -> Iterator[c.Move]:
    if best_army(view.hand, view.rules.deck):
        yield c.Declare()
    for card in view.hand:
        if card is not view.claimed:
            yield c.Discard(card)
        if card.is_attack:
            gifts = without(view.hand, card) if card is Card.SWAP_CARD else (None,)
            for victim in view.rules.rivals_of(seat):
                yield from (c.Attack(card, victim, gift) for gift in gifts)
