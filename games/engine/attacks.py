"""The six attacks (rules 20 to 25)."""

from . import events as e
from .cards import Card, in_order, without
from .commands import Attack
from .draft import Draft
from .progress import void_if_too_long
from .refusals import Refusal, Refused, require
from .state import Swapping
from .turns import require_acting

_CARDS_BURIED = {Card.STEAL_2: 2, Card.STEAL_3: 3}


def attack(draft: Draft, seat: int, move: Attack) -> None:
    card, victim, gift = move.card, move.victim, move.gift
    require_acting(draft.state, seat)
    require(card in draft.hand(seat), Refusal.CARD_NOT_HELD)
    require(card.is_attack, Refusal.NOT_AN_ATTACK)
    require(victim in draft.state.rules.rivals_of(seat), Refusal.BAD_VICTIM)
    gifts = without(draft.hand(seat), card) if card is Card.SWAP_CARD else (None,)
    require(gift in gifts, Refusal.BAD_GIFT)

    draft.emit(e.Attacked(seat, victim, card))
    if gift is not None:
        draft.emit(e.SwapProposed(seat, victim, gift))
    elif card is Card.STEAL_1:
        draft.emit(e.Stole(seat, victim, draft.shuffled(draft.hand(victim), "steal")[0]))
        draft.emit(e.Refilled(victim, draft.top_cards(1, victim)))
    else:
        _strike(draft, seat, victim, card)
        _end_turn(draft, seat)


def give(draft: Draft, seat: int, card: Card) -> None:
    swap = draft.state.phase
    if not isinstance(swap, Swapping) or swap.seat != seat:
        raise Refused(Refusal.NO_SWAP)
    require(card in draft.hand(seat), Refusal.CARD_NOT_HELD)
    draft.emit(e.CardsSwapped(swap.attacker, seat, swap.gift, card))
    _end_turn(draft, swap.attacker)


def _strike(draft: Draft, seat: int, victim: int, card: Card) -> None:
    if card is Card.SWAP_HANDS:
        draft.emit(e.HandsSwapped(seat, victim))
        return
    lost = draft.hand(victim)
    if card is not Card.SKULL:
        lost = in_order(draft.shuffled(lost, "steal")[: _CARDS_BURIED[card]])
    # Any reshuffle comes before the burial, so the victim never draws a lost card back.
    fresh = draft.top_cards(len(lost), victim)
    draft.emit(e.Buried(victim, lost))
    draft.emit(e.Refilled(victim, fresh))


def _end_turn(draft: Draft, attacker: int) -> None:
    draft.emit(e.TurnPassed(draft.state.rules.left_of(attacker)))
    void_if_too_long(draft)
