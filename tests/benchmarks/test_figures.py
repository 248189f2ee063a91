import os
import subprocess
import sys
from random import Random

import pytest

from benchmarks.fairness import races
from benchmarks.fairness.__main__ import NO_COMPENSATION
from benchmarks.fairness.races import FAR, NEAR, Race
from benchmarks.figures import percentile
from benchmarks.moves.ratios import TARGETS
from benchmarks.moves.usage import cpu_seconds
from tests.processes import CHECKOUT


def race(far, near, winner, stored=None):
    reactions = {FAR: far, NEAR: near}
    return Race(reactions, reactions, reactions if stored is None else stored, winner)


@pytest.mark.parametrize(("percent", "value"), [(0, 1), (1, 2), (50, 100), (99, 198), (100, 200)])
def test_percentiles_are_by_nearest_rank(percent, value):
    assert percentile(range(200, 0, -1), percent) == value


@pytest.mark.parametrize("slower", [-50, 50, 300])
def test_the_quicker_of_two_planned_reactions_is_human(slower):
    plan = races.plan(Random(0), slower)
    assert plan[NEAR] - plan[FAR] == pytest.approx(slower)
    assert 200 <= min(plan.values()) <= 450


def test_a_player_is_judged_only_on_races_in_which_they_were_quicker():
    run = [race(200, 250, FAR), race(200, 250, NEAR), race(250, 200, NEAR), race(250, 200, NEAR)]
    assert races.wins_of(FAR, run) == {"races": 2, "won": 1, "share": 0.5}
    assert races.wins_of(NEAR, run) == {"races": 2, "won": 2, "share": 1}


def test_a_gain_is_measured_on_the_claims_that_came_in_time():
    run = [
        race(300, 350, NEAR, {FAR: 300, NEAR: 250}),
        race(300, 390, NEAR, {FAR: 300, NEAR: 290}),
        race(300, 420, FAR, {FAR: 300, NEAR: 320}),
        race(300, 900, FAR, {FAR: 300}),
    ]
    expected = {"races": 4, "gain_ms": 100, "slowest_win_ms": 90, "quickest_loss_ms": 120}
    assert races.gain(run) == expected
    assert races.gain(run[-1:])["gain_ms"] is None


def test_compensation_can_still_be_taken_out():
    assert NO_COMPENSATION.new in NO_COMPENSATION.applied_to(
        (CHECKOUT / NO_COMPENSATION.path).read_text()
    )


def test_only_the_rate_is_better_for_being_higher():
    assert [target.figure for target in TARGETS if target.met_by(10)] == ["moves_per_second"]
    assert [target.figure for target in TARGETS if not target.met_by(0.1)] == ["moves_per_second"]


def test_cpu_counts_a_child_that_has_ended():
    before, own = cpu_seconds(os.getpid()), sum(os.times()[:2])
    burn = "import time\nwhile time.process_time() < 0.15: pass"
    subprocess.run([sys.executable, "-S", "-c", burn], check=True)
    spent = cpu_seconds(os.getpid()) - before
    assert spent - (sum(os.times()[:2]) - own) >= 0.1
