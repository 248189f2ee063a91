"""A bot for beginners: it sleeps through most discards, and now and then sheds the wrong card."""

from random import Random

from games.engine import View
from games.engine import commands as c

from . import sensible
from .baseline import random_attack
from .timeout import forced_move

REACTION_MS = (1400, 1900)

_NOTICES = 0.4  # of the discards that it could use
_BLUNDERS = 0.2  # of its own discards
_ATTACKS = 0.5  # of the turns on which it could


def answer(view: View, rng: Random) -> c.Claim | c.Pass:
    return sensible.answer(view) if rng.random() < _NOTICES else c.Pass()


def choose(view: View, rng: Random) -> c.Move:
    """It never takes a second look at a discard, but always sees an army in its own hand."""
    move = forced_move(view)
    if not isinstance(move, c.Discard):
        return move
    if rng.random() < _ATTACKS and (attack := random_attack(view, rng)):
        return attack
    units = [card for card in view.hand if card.race and card is not view.claimed]
    return c.Discard(rng.choice(units)) if units and rng.random() < _BLUNDERS else move
