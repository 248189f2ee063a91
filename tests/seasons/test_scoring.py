"""Equal players score alike, whatever the size of the nights that they came to."""

from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.seasons import scoring
from tests.seasons import equals

SIZES = st.integers(4, 60)


def test_worked_examples():
    def points(*ranks):
        return [str(score.points) for score in scoring.scores(ranks).values()]

    assert points(1, 2, 3, 4) == ["87.5", "62.5", "37.5", "12.5"]
    assert points(*range(1, 11))[2] == "75.0"  # as the season's page says
    assert points(1, 1, 3, 4) == ["75.0", "37.5", "12.5"]
    assert points(1, 3, 4, 9) == points(1, 2, 3, 4)  # Unranked players leave gaps.
    assert points(1) == points(1, 1, 1) == ["50.0"]


@given(st.lists(st.integers(1, 40), min_size=1, max_size=60))
def test_a_nights_mean_is_50_with_any_ties_and_gaps_and_a_better_rank_scores_more(ranks):
    scores = scoring.scores(ranks)
    assert fmean(scores[rank].tenths for rank in ranks) == pytest.approx(500, abs=0.5)
    best_first = [scores[rank].tenths for rank in sorted(scores)]
    assert best_first == sorted(set(best_first), reverse=True)


@given(SIZES, SIZES, st.integers(3, 16), st.data())
def test_a_seasons_total_hardly_depends_on_the_size_of_its_nights(one, other, nights, data):
    best = data.draw(st.integers(-(-nights // 3), nights), "a third of them or more")
    # Rounding aside, all that is left comes from the smaller night's coarser steps.
    limit = 0.37 / min(one, other) ** 2 + 0.001
    assert abs(equals.bias(equals.ours, one, other, best, nights)) < limit


@pytest.mark.parametrize("way", equals.OTHERS)
def test_other_ways_of_scoring_would_fail_that(way):
    assert abs(equals.bias(way, 4, 30, best=8, nights=12)) > 0.37 / 4**2 + 0.001


def season_totals(way, seed):
    """Of 360 equals who only go to small nights, and of 360 who only go to big ones."""
    chance, earned = Random(seed), {player: [] for player in range(720)}
    for _ in range(12):
        for players, sizes in ((range(360), (4, 5, 6)), (range(360, 720), (24, 30, 40))):
            points = way(chance.choice(sizes))
            for index, player in enumerate(chance.sample(players, len(players))):
                earned[player].append(round(10 * points[index % len(points)]))
    table = scoring.standings(earned, best=8)
    return [fmean(r.tenths for r in table if (r.player < 360) == small) for small in (True, False)]


@pytest.mark.parametrize("seed", range(3))
def test_in_a_whole_season_those_at_small_nights_do_as_well_as_those_at_big_ones(seed):
    small, big = season_totals(equals.ours, seed)
    assert small == pytest.approx(big, rel=0.02)
    small, big = season_totals(equals.rivals_beaten, seed)  # Its mean is fair, but not its spread.
    assert small > 1.02 * big
