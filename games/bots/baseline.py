"""The arena's yardstick: it builds and claims as the sensible bot does, and attacks at random."""

from random import Random

from games.engine import Card, Stage, View
from games.engine import commands as c
from games.engine.cards import without

from .outlook import least_useful
from .sensible import answer
from .timeout import forced_move


def choose(view: View, rng: Random) -> c.Move:
    if view.stage is Stage.DRAWING and isinstance(claim := answer(view), c.Claim):
        return claim
    move = forced_move(view)
    if isinstance(move, c.Discard):
        return random_attack(view, rng) or move
    return move


def random_attack(view: View, rng: Random) -> c.Attack | None:
    """Any attack in the hand, on any rival."""
    assert view.seat is not None
    attacks = [card for card in view.hand if card.is_attack]
    if not attacks:
        return None
    card = rng.choice(attacks)
    rest = without(view.hand, card)
    gift = least_useful(rest, rest, view.rules.deck) if card is Card.SWAP_CARD else None
    return c.Attack(card, rng.choice(view.rules.rivals_of(view.seat)), gift)
