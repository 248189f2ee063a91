"""Points for a place at a night, and the table that they add up to. No Django.

Picture 0 to 100 cut into equal steps, one for each player at the night. Each scores the middle of
their own step, so the mean is 50 at any size. The spread must hardly vary with size either, since
counting only the best nights rewards it. `benchmarks/seasons.py` compares other ways to score.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

TENTHS = 10  # Points are held in tenths, so a total is exactly the sum of what a page shows.
MOST = 100 * TENTHS


class Score(NamedTuple):
    place: int
    level: int  # how many share that place
    players: int
    tenths: int

    @property
    def points(self) -> Decimal:
        return as_points(self.tenths)


class Standing(NamedTuple):
    rank: int
    player: int
    tenths: int


def as_points(tenths: int) -> Decimal:
    return Decimal(tenths).scaleb(-1)


def scores(ranks: Iterable[int]) -> dict[int, Score]:
    """For each rank at one night. Only their order matters, so a gap in them costs nobody."""
    sharing = Counter(ranks)
    players, ahead, found = sharing.total(), 0, {}
    for rank, level in sorted(sharing.items()):
        found[rank] = _score(ahead + 1, level, players)
        ahead += level
    return found


@lru_cache(maxsize=4096)  # The same few come up at night after night.
def _score(place: int, level: int, players: int) -> Score:
    behind = players - (place - 1) - level
    # Halves round to even, so that what one place gains its opposite loses.
    return Score(place, level, players, round(MOST * (2 * behind + level) / (2 * players)))


def total(tenths: Iterable[int], best: int) -> int:
    return sum(sorted(tenths, reverse=True)[:best])


def standings(earned: Mapping[int, Iterable[int]], best: int) -> list[Standing]:
    """From the tenths that each player earned at each of their nights. Equals share a rank."""
    totals = {player: total(tenths, best) for player, tenths in earned.items()}
    found: list[Standing] = []
    for index, player in enumerate(sorted(totals, key=lambda each: (-totals[each], each))):
        is_level = found and found[-1].tenths == totals[player]
        found.append(Standing(found[-1].rank if is_level else index + 1, player, totals[player]))
    return found
