from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.tournaments.scoring import Finish, points, standings
from games.tournaments.seating import left_neighbours, seat

examples = settings(max_examples=15, derandomize=True, deadline=None, database=None)


def evening(players, rounds, seed, **options):
    rng, tables = Random(seed), []
    for _ in range(rounds):
        tables += seat(range(players), 4, tables, rng, **options).tables
    return tables


@examples
@given(st.integers(4, 200), st.integers(2, 8), st.booleans(), st.integers(0, 99))
@example(200, 4, True, 0)
@example(5, 2, False, 0)
def test_whoever_comes_and_goes_all_play_and_every_table_is_worth_the_same(
    count, size, swiss, seed
):
    rng, earlier, results = Random(seed), [], []
    for _ in range(3):
        here = rng.sample(range(count), rng.randint(max(count // 2, 2), count))
        scores = {each.player: float(each.points) for each in standings(results)}
        tables = seat(here, size, earlier, rng, scores=scores if swiss else None).tables
        sizes = [len(table) for table in tables]
        assert sorted(player for table in tables for player in table) == sorted(here)
        assert max(sizes) - min(sizes) <= 1 and min(sizes) >= 2 and max(sizes) <= max(size, 3)
        earlier += tables
        results += [[Finish(player, rng.randint(1, 3)) for player in table] for table in tables]
    assert all(sum(points(table).values()) == 50 * len(table) for table in results)
    found = standings(results)
    assert sum(each.points for each in found) == 50 * sum(map(len, earlier))
    assert [each.points for each in found] == sorted((each.points for each in found), reverse=True)


@pytest.mark.parametrize("seed", range(5))
def test_two_dozen_meet_nobody_twice_in_four_rounds(seed):
    met = Counter(pair for t in evening(24, 4, seed) for pair in combinations(sorted(t), 2))
    assert set(met.values()) == {1}


def test_those_who_must_meet_again_get_another_neighbour():
    neighbours = [pair for table in evening(4, 2, 1) for pair in left_neighbours(table)]
    assert len(set(neighbours)) == 8


def test_a_block_parts_two_even_at_the_cost_of_repeats():
    assert not any({0, 1} <= {*table} for table in evening(8, 5, 1, apart=[(0, 1)]))


def test_swiss_seats_like_scores_together():
    tables = seat(range(12), 4, [], Random(1), scores={n: n // 4 * 100 for n in range(12)}).tables
    assert sorted(map(sorted, tables)) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]


def test_ties_share_and_a_forfeit_earns_nothing_and_beats_nobody():
    table = [Finish(0, 1, forfeited=True), Finish(1, 2), Finish(2, 3), Finish(3, 3), Finish(4, 5)]
    assert points(table) == {0: 0, 1: 100, 2: 62.5, 3: 62.5, 4: 25}


def test_the_final_comes_first_and_then_points_and_games_won():
    tables = [[Finish(n, 1, wins=wins), Finish(n + 1, 2)] for n, wins in ((0, 2), (2, 1), (4, 3))]
    found = standings(tables, final=[Finish(4, 2), Finish(2, 1)])
    assert [(each.rank, each.player) for each in found] == [
        *((1, 2), (2, 4), (3, 0)),
        *((4, 1), (4, 3), (4, 5)),
    ]
