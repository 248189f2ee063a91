"""What is played for a seat whose clock runs out."""

from games.engine import Stage, View, best_army
from games.engine import commands as c

from .outlook import least_useful


def forced_move(view: View) -> c.Move:
    """Draw if it must, declare if it can, or else give up the least useful card. Never attack."""
    hand, deck = view.hand, view.rules.deck
    if view.stage is Stage.DRAWING:
        return c.Draw()
    if view.stage is Stage.SWAPPING:
        return c.Give(least_useful(hand, hand, deck))
    if best_army(hand, deck):
        return c.Declare()
    return c.Discard(least_useful(hand, (card for card in hand if card is not view.claimed), deck))
