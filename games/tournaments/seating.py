"""Who sits with whom, and in what order. No Django."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, islice, permutations
from math import ceil, inf
from random import Random
from typing import NamedTuple

Table = list[int]  # players, clockwise

_BLOCK = 10_000  # the cost of seating a blocked pair together, where a repeat meeting costs 1
_SCORE_GAP = 1 / 40  # so that Swiss takes a repeat rather than a rival 40 points away
_TURN_AT_CARDS = 4  # for each time that someone with a phone has already filled a real table
_SWAPS = 12_000
_ORDERS = 100
_MORE_REAL_TABLES = 3  # than seats call for, at most, to keep blocked pairs apart


class Cards(NamedTuple):
    """What a round asks of its real tables."""

    fewest: int = 0
    no_phone: Collection[int] = ()  # They can sit nowhere else.
    online_only: Collection[int] = ()  # They are not known to be there in person.
    turns: Mapping[int, int] = {}  # how often each player has sat at one


NO_CARDS = Cards()


class Seating(NamedTuple):
    tables: list[Table]
    real: int  # How many of the first have real cards. They are as few as will do.


def sizes(players: int, largest: int) -> list[int]:
    """As few tables as will do. An odd player among pairs makes a table of three."""
    tables = min(ceil(players / largest), players // 2)
    return [players // tables + (index < players % tables) for index in range(tables)]


def shape(players: int, largest: int, cards: Cards, more: int = 0) -> tuple[list[int], list[int]]:
    """The sizes of the real tables, and of the others. Someone alone on either side has no seat.

    They are the usual sizes, unless too few are there in person to fill them.
    """
    usual = sizes(players, largest)
    needed = sum(seats < len(cards.no_phone) for seats in accumulate(usual, initial=0))
    wanted = sum(usual[: max(needed, cards.fewest) + more])
    possible = range(len(cards.no_phone), players - len(cards.online_only) + 1)
    real = min(possible, key=lambda n: ((n, players - n).count(1), abs(n - wanted), -n))
    return sizes(real, largest), sizes(players - real, largest)


def seat(
    players: Sequence[int],
    largest: int,
    earlier: Iterable[Table],
    rng: Random,
    apart: Iterable[tuple[int, int]] = (),
    scores: Mapping[int, float] | None = None,
    cards: Cards = NO_CARDS,
) -> Seating:
    """With `scores`, like scores sit together, and the best come first."""
    earlier, apart = list(earlier), list(apart)
    costs = _costs(players, earlier, apart, scores)
    waiting = rng.sample(players, len(players))
    if scores is not None:
        waiting.sort(key=lambda player: scores.get(player, 0))
    waiting.sort(key=lambda player: (player in cards.no_phone, player not in cards.online_only))
    tries = []
    for more in range(_MORE_REAL_TABLES + 1):
        at_cards, online = shape(len(players), largest, cards, more)
        queue, real = reversed(waiting), len(at_cards)
        tables = [list(islice(queue, size)) for size in at_cards + online]
        _improve(tables, costs, rng, real, cards)
        clashes = sum({*pair} <= {*table} for table in tables for pair in apart)
        tries.append((clashes, real, tables))
        if not (clashes and cards.no_phone):
            break
    _, real, tables = min(tries)
    neighbours = Counter(pair for table in earlier for pair in left_neighbours(table))
    return Seating([_ordered(table, neighbours, rng) for table in tables], real)


def left_neighbours(table: Table) -> list[tuple[int, int]]:
    return list(zip(table, table[1:] + table[:1], strict=True))


def _costs(
    players: Sequence[int],
    earlier: list[Table],
    apart: Iterable[tuple[int, int]],
    scores: Mapping[int, float] | None,
) -> dict[int, dict[int, float]]:
    """The cost of seating each pair together. A third meeting costs more than two second ones."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    blocked = {pair for both in apart for pair in permutations(both)}
    score = scores or {}

    def cost(a: int, b: int) -> float:
        gap = abs(score.get(a, 0) - score.get(b, 0)) * _SCORE_GAP
        return met[a, b] ** 2 + _BLOCK * ((a, b) in blocked) + gap**2

    return {a: {b: cost(a, b) for b in players if b != a} for a in players}


def _improve(
    tables: list[Table], costs: dict[int, dict[int, float]], rng: Random, real: int, cards: Cards
) -> None:
    """Swap two players whenever that is no worse. Equal swaps lead out of dead ends."""

    def among(player: int, number: int, without: int) -> float:
        company = sum(costs[player][other] for other in tables[number] if other != without)
        if player in cards.no_phone:
            return company if number < real else inf
        if player in cards.online_only:
            return inf if number < real else company
        return company + (_TURN_AT_CARDS * cards.turns.get(player, 0) if number < real else 0)

    for _ in range(_SWAPS if len(tables) > 1 else 0):
        one, other = rng.sample(range(len(tables)), 2)
        i, j = rng.randrange(len(tables[one])), rng.randrange(len(tables[other]))
        a, b = tables[one][i], tables[other][j]
        if among(b, one, a) + among(a, other, b) <= among(a, one, a) + among(b, other, b):
            tables[one][i], tables[other][j] = b, a


def _ordered(table: Table, neighbours: Counter[tuple[int, int]], rng: Random) -> Table:
    orders = (rng.sample(table, len(table)) for _ in range(_ORDERS))
    return min(orders, key=lambda order: sum(neighbours[pair] for pair in left_neighbours(order)))
