"""The army that a hand is nearest to."""

from functools import lru_cache
from typing import NamedTuple

from games.bots.outlook import cores, outs_of
from games.engine import ArmyKind, Card, Cards, Deck, best_army
from games.engine.armies import kind_in_reach
from games.engine.cards import in_order
from games.engine.deck import HAND_SIZE


class Hint(NamedTuple):
    kind: ArmyKind
    held: Cards
    wanted: Cards  # when one card is missing: each race card that would win


@lru_cache(maxsize=4096)
def hint(hand: Cards, deck: Deck) -> Hint | None:
    if army := best_army(hand, deck):
        return Hint(army.kind, army.cards, ())
    nearest = cores(hand)
    if not nearest or len(nearest[0]) < 2:
        return None
    core = max(nearest, key=lambda core: len(outs_of(core, deck)))
    kind = kind_in_reach(core)
    assert kind
    held = core + (Card.POTION,) * hand.count(Card.POTION)
    if len(held) < HAND_SIZE - 1:
        return Hint(kind, held, ())
    return Hint(kind, held, in_order({out for core in nearest for out in outs_of(core, deck)}))
