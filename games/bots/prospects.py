"""What a hand is worth: the chance that its army is finished before a rival's.

Cards go by at random while the game runs out. A hand takes any that improves it, so its worth is
the mean worth of those improvements, with the game's end as `HAZARD` more cards worth nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.engine import ArmyKind, Card, Cards, Deck, Race
from games.engine.armies import UNBEATABLE_MULTIPLIER, kind_in_reach
from games.engine.deck import HAND_SIZE, SPECIAL_COPIES

HAZARD = 4.0
POTION_SHARE = 0.3  # of a race card's chance to come by, since nobody discards one
USUAL_POINTS = 100

_UNITS = {(card.race, card.number): card for card in Card if card.race}


@dataclass(frozen=True, slots=True)
class Aim:
    """What an army is worth: 1, or its points as far as `points` if those count."""

    deck: Deck
    points: int = 0


class _Shape(NamedTuple):
    """Part of an army. Which races it has makes no difference to its worth."""

    kind: ArmyKind
    numbers: tuple[int, ...]


@lru_cache(maxsize=4096)
def worth(hand: Cards, aim: Aim) -> float:
    """Of five sorted cards or fewer."""
    potions = hand.count(Card.POTION)
    after: dict[Card, float] = {}
    for core in _cores(hand):
        if len(core) + potions >= HAND_SIZE:
            return _shape_worth(_shape_of(core), potions, aim)
        for card, value in _recruits(core, potions, aim):
            if value > after.get(card, 0):
                after[card] = value
    return _best_mean(
        (value, _to_come(card, hand.count(card), aim.deck)) for card, value in after.items()
    )


def _cores(hand: Cards) -> list[Cards]:
    """The largest sets of race cards that belong to one army, and those a card smaller."""
    units = [card for card in hand if card.race]
    found: list[Cards] = []
    for size in range(len(units), 0, -1):
        enough = bool(found)
        found += filter(kind_in_reach, combinations(units, size))
        if enough:
            break
    return found


def _shape_of(core: Cards) -> _Shape:
    kind = kind_in_reach(core)
    assert kind
    return _Shape(kind, tuple(card.number for card in core))


@lru_cache(maxsize=4096)
def _recruits(core: Cards, potions: int, aim: Aim) -> tuple[tuple[Card, float], ...]:
    """Each card that would add to a core, with the core's worth then."""
    shape, held = _shape_of(core), {card.race for card in core}
    races = {
        ArmyKind.FIVE_OF_A_KIND: list(Race),
        ArmyKind.RUN: [race for race in Race if race in held],
        ArmyKind.UNBEATABLE_RUN: [race for race in Race if race not in held],
    }
    found = [(Card.POTION, _shape_worth(shape, potions + 1, aim))]
    for number, grown in _growths(shape, aim.deck):
        value = _shape_worth(grown, potions, aim)
        found += ((_UNITS[race, number], value) for race in races[grown.kind])
    return tuple(found)


def _growths(shape: _Shape, deck: Deck) -> Iterator[tuple[int, _Shape]]:
    kind, numbers = shape
    if kind is ArmyKind.FIVE_OF_A_KIND:
        yield numbers[0], _Shape(kind, (*numbers, numbers[0]))
        runs = [ArmyKind.RUN, ArmyKind.UNBEATABLE_RUN] if len(numbers) == 1 else []
    else:
        runs = [kind]
    for number in range(numbers[-1] - HAND_SIZE + 1, numbers[0] + HAND_SIZE):
        if number in deck.numbers and number not in numbers:
            yield from ((number, _Shape(run, tuple(sorted((*numbers, number))))) for run in runs)


@lru_cache(maxsize=16384)
def _shape_worth(shape: _Shape, potions: int, aim: Aim) -> float:
    size, copies = len(shape.numbers), aim.deck.copies
    if size + potions >= HAND_SIZE:
        return _prize(shape, aim)
    cards = {
        ArmyKind.FIVE_OF_A_KIND: len(Race) * copies - size,
        ArmyKind.RUN: copies,
        ArmyKind.UNBEATABLE_RUN: (len(Race) - size) * copies,
    }
    ways: list[tuple[float, float]] = [
        (_shape_worth(grown, potions, aim), cards[grown.kind])
        for _, grown in _growths(shape, aim.deck)
    ]
    if to_come := _to_come(Card.POTION, potions, aim.deck):
        ways.append((_shape_worth(shape, potions + 1, aim), to_come))
    return _best_mean(ways)


def _prize(shape: _Shape, aim: Aim) -> float:
    if not aim.points:
        return 1
    middle = shape.numbers[0]
    if shape.kind is not ArmyKind.FIVE_OF_A_KIND:
        middle = min(middle, aim.deck.highest - HAND_SIZE + 1) + HAND_SIZE // 2
    multiplier = UNBEATABLE_MULTIPLIER if shape.kind is ArmyKind.UNBEATABLE_RUN else 1
    return min(multiplier * HAND_SIZE * middle, aim.points) / min(USUAL_POINTS, aim.points)


def _to_come(card: Card, held: int, deck: Deck) -> float:
    if card is Card.POTION:
        return max(SPECIAL_COPIES[card] - held, 0) * POTION_SHARE
    return deck.copies - held


def _best_mean(ways: Iterable[tuple[float, float]]) -> float:
    """Of worths and how many cards bring each, leaving out those not worth taking."""
    total, cards = 0.0, HAZARD
    for value, count in sorted(ways, reverse=True):
        if value * cards <= total:
            break
        total += value * count
        cards += count
    return total / cards
