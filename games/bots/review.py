"""Second thoughts on a move, from what its player could see."""

from dataclasses import dataclass
from typing import Literal

from games.engine import Stage, View, best_army
from games.engine import commands as c
from games.engine.cards import in_order, without

from .prospects import Aim, worth

CLEARLY = 0.1


@dataclass(frozen=True, slots=True)
class Remark:
    kind: Literal["missed_win", "missed_claim", "better_move"]
    better: c.Move


def review(view: View, played: c.Move) -> Remark | None:
    """What would clearly have been better than `played`, if anything."""
    hand, aim = view.hand, Aim(view.rules.deck)
    if view.stage is Stage.DRAWING and view.offer and view.offer.seat != view.seat:
        if not isinstance(played, c.Pass | c.Draw):
            return None
        six = in_order((*hand, view.offer.card))
        if best_army(six, aim.deck):
            return Remark("missed_win", c.Claim(declare=True))
        gain = max(worth(without(six, card), aim) for card in hand) - worth(hand, aim)
        return Remark("missed_claim", c.Claim()) if gain > CLEARLY else None
    if not isinstance(played, c.Discard | c.Attack | c.Give):
        return None
    if view.stage is Stage.ACTING and best_army(hand, aim.deck):
        return Remark("missed_win", c.Declare())
    if isinstance(played, c.Attack):
        return None
    left = {card: worth(without(hand, card), aim) for card in hand if card is not view.claimed}
    best = max(left, key=left.__getitem__)
    if left[best] - left[played.card] > CLEARLY:
        return Remark("better_move", type(played)(best))
    return None
