"""Choosing among a page's buttons, well enough that games end."""

from collections.abc import Iterable
from random import Random

from benchmarks.rig.page import Move, Page
from games.bots.outlook import least_useful, outlook
from games.engine import STANDARD_DECK, Card, Cards
from games.engine.cards import in_order, without

_GREED = 0.1  # claims of a card that is no use, which make for races
_SPITE = 0.7  # attacks, rather than keeping the card


def choose(page: Page, rng: Random, may_claim: bool) -> Move | None:
    offered: dict[str, list[Move]] = {}
    for move in page.moves():
        offered.setdefault(move["type"], []).append(move)
    hand = _cards(page.hand)

    for kind in ("return", "ready", "declare"):
        if kind in offered:
            return offered[kind][0]
    # At a sealed table, a card that wins leaves no button but the two claims.
    if winning := [move for move in offered.get("claim", ()) if move["declare"]]:
        return winning[0]
    claimable = may_claim and "claim" in offered
    if claimable and page.offer and (_helps(page.offer, hand) or rng.random() < _GREED):
        return offered["claim"][0]
    if "attack" in offered and rng.random() < _SPITE:
        attack = rng.choice(offered["attack"])
        if attack["card"] == Card.SWAP_CARD:
            rest = without(hand, Card.SWAP_CARD)
            return attack | {"gift": least_useful(rest, rest, STANDARD_DECK).value}
        return attack
    if sheds := offered.get("discard") or offered.get("give"):
        worst = least_useful(hand, _cards(move["card"] for move in sheds), STANDARD_DECK)
        return next(move for move in sheds if move["card"] == worst)
    return next(iter(offered.get("draw") or offered.get("pass") or ()), None)


def _cards(notations: Iterable[str]) -> Cards:
    return in_order(map(Card, notations))


def _helps(offer: str, hand: Cards) -> bool:
    six = in_order((*hand, Card(offer)))
    return outlook(six, STANDARD_DECK).mustered > outlook(hand, STANDARD_DECK).mustered
