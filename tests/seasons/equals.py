"""What equal players can expect of a season, under our way of scoring a night and under others.

Each way takes a night's size, and gives the points for its places, best first.
"""

from itertools import pairwise
from math import comb

from games.seasons import scoring


def ours(size):
    return [float(score.points) for score in scoring.scores(range(size)).values()]


def rivals_beaten(size):
    return [100 * behind / (size - 1) for behind in reversed(range(size))]


def place_of_one_more(size):
    return [100 * (behind + 1) / (size + 1) for behind in reversed(range(size))]


def winner_takes_100(size):
    return [100 * (behind + 1) / size for behind in reversed(range(size))]


OTHERS = (rivals_beaten, place_of_one_more, winner_takes_100)


def expected(way, size, best, nights):
    """The exact mean total of a player who is as likely to take any place as any other.

    Each step up in points is earned by as many of their best nights as reach it.
    """

    def counted(chance):
        reached = range(nights + 1)
        odds = (comb(nights, n) * chance**n * (1 - chance) ** (nights - n) for n in reached)
        return sum(min(n, best) * each for n, each in zip(reached, odds, strict=True))

    steps = enumerate(pairwise([*way(size), 0]), 1)
    return sum((higher - lower) * counted(place / size) for place, (higher, lower) in steps)


def bias(way, small, big, best, nights):
    """How much more a season of small nights is worth than one of big nights, as a fraction."""
    return expected(way, small, best, nights) / expected(way, big, best, nights) - 1
