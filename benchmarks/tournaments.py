"""`python -m benchmarks.tournaments`: how fair the points are, and how well they find the best."""

import time
from collections import defaultdict
from multiprocessing import Pool
from random import Random
from statistics import mean

from games.bots import BOTS, Level
from games.bots.arena import play_match
from games.engine import Goal, House, Victory, standings
from games.tournaments import scoring, seating

EVENINGS = 100
ROUNDS = 5
SIZE = 4
CUNNING = 0  # that player's number


def evening(seed: int, players: int, cunning: bool) -> list[list[list[scoring.Finish]]]:
    """Each round's tables. A match is first to two wins, with no hogging."""
    rng, earlier, rounds = Random(seed), list[seating.Table](), []
    for _ in range(ROUNDS):
        tables = seating.seat(range(players), SIZE, earlier, rng).tables
        earlier += tables
        rounds.append([_play(table, rng, cunning) for table in tables])
    return rounds


def _play(table: seating.Table, rng: Random, cunning: bool) -> list[scoring.Finish]:
    rules = House(no_hogging=True).rules(len(table), Goal(Victory.FIRST_TO, 2))
    bots = [BOTS[Level.CUNNING if cunning and n == CUNNING else Level.SENSIBLE] for n in table]
    ended = standings(play_match(rules, bots, rng))
    return [scoring.Finish(table[each.seat], each.place, each.wins) for each in ended]


def reaches_the_final(seed: int) -> list[bool]:
    """After each number of rounds."""
    rounds = evening(seed, 24, cunning=True)
    ranked = (
        scoring.standings(table for tables in rounds[:count] for table in tables)
        for count in range(1, ROUNDS + 1)
    )
    return [next(s.rank for s in each if s.player == CUNNING) <= SIZE for each in ranked]


def points_by_table_size(seed: int) -> list[tuple[int, float]]:
    """Of one player among seven equals."""
    tables = (table for tables in evening(seed, 7, cunning=False) for table in tables)
    return [(len(t), float(scoring.points(t)[0])) for t in tables if 0 in scoring.points(t)]


def seconds_to_seat(players: int) -> float:
    rng, earlier, longest = Random(1), list[seating.Table](), 0.0
    for _ in range(8):
        began = time.perf_counter()
        earlier += seating.seat(range(players), SIZE, earlier, rng).tables
        longest = max(longest, time.perf_counter() - began)
    return longest


if __name__ == "__main__":
    print(f"Seating 200: {seconds_to_seat(200):.2f} s")
    with Pool() as pool:
        by_size = defaultdict(list)
        for found in pool.map(points_by_table_size, range(EVENINGS)):
            for size, earned in found:
                by_size[size].append(earned)
        for size, all_earned in sorted(by_size.items()):
            print(f"At tables of {size}: {mean(all_earned):.1f} over {len(all_earned)} rounds")
        shares = zip(*pool.map(reaches_the_final, range(EVENINGS), 1), strict=True)
        print("Cunning in the final, by rounds:", *(f"{mean(each):.0%}" for each in shares))
