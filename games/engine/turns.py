"""Drawing and discarding, and whose move it is (rules 11, 12 and 19)."""

from . import events as e
from .cards import Card
from .draft import Draft
from .progress import void_if_too_long
from .refusals import Refusal, Refused, require
from .state import Acting, Drawing, State, Swapping


def draw(draft: Draft, seat: int) -> None:
    _require_turn(draft.state, seat)
    require(isinstance(draft.state.phase, Drawing), Refusal.ALREADY_DRAWN)
    require(not draft.state.window_open, Refusal.WINDOW_OPEN)
    (card,) = draft.top_cards(1)
    draft.emit(e.Drew(seat, card))


def discard(draft: Draft, seat: int, card: Card) -> None:
    phase = require_acting(draft.state, seat)
    require(card in draft.hand(seat), Refusal.CARD_NOT_HELD)
    require(card is not phase.claimed or draft.state.rules.throw_back, Refusal.JUST_CLAIMED)
    draft.emit(e.Discarded(seat, card))
    void_if_too_long(draft)


def require_acting(state: State, seat: int) -> Acting:
    _require_turn(state, seat)
    if not isinstance(state.phase, Acting):
        raise Refused(Refusal.DRAW_FIRST)
    return state.phase


def _require_turn(state: State, seat: int) -> None:
    require(state.awaited is not None, Refusal.BETWEEN_GAMES)
    require(state.awaited == seat, Refusal.NOT_YOUR_TURN)
    require(not isinstance(state.phase, Swapping), Refusal.SWAP_PENDING)
