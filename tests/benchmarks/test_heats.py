"""How races between browsers are counted."""

import pytest

from benchmarks.fairness.heats import Heat, Schedule, Times, counts, is_fair, reactions, summary
from benchmarks.fairness.races import FAR, NEAR, Race

PLAN = {FAR: 300, NEAR: 350}


def page(reaction, drawing=20, input=1, on_guar=True):
    painted = 1000 + drawing
    return Times(1000, painted, painted + reaction, painted + reaction + input, on_guar)


def heat(winner, far=None, near=None, stored=None):
    pages = {FAR: far or page(300), NEAR: near or page(350)}
    return Heat(Race(PLAN, reactions(pages), stored or {FAR: 321, NEAR: 371}, winner), pages, 1)


@pytest.mark.parametrize(
    ("far", "near", "counted"),
    [(300, 350, True), (380, 430, True), (310, 350, True), (311, 350, False), (300, 361, False)],
)
def test_a_race_counts_if_the_presses_were_as_far_apart_as_planned(far, near, counted):
    assert counts(PLAN, {FAR: far, NEAR: near}) == counted


def test_a_card_that_was_never_drawn_counts_against_the_site():
    found = summary(FAR, [heat(NEAR, far=Times(1000))])
    assert (found["races"], found["won"], found["lost"][0]["why"]) == (1, 0, "never drawn")


def test_a_mistimed_race_is_reported_apart_whoever_won_it():
    late = page(330)
    run = [heat(FAR), heat(NEAR), heat(FAR, far=late), heat(NEAR, far=late), heat(NEAR, far=late)]
    found = summary(FAR, run)
    assert [found[key] for key in ("races", "won", "rerun", "rerun_won")] == [2, 1, 3, 1]
    assert summary(NEAR, run)["races"] == 0


def test_a_mistimed_race_is_run_again_after_the_others():
    other = {FAR: 250, NEAR: 200}
    schedule, run = Schedule([PLAN, other]), []
    for plan in schedule:
        schedule.ran(plan, plan if run else {FAR: 400, NEAR: 350})
        run.append(plan)
    assert run == [PLAN, other, PLAN]


def test_a_machine_that_can_never_press_on_time_gives_up():
    schedule, runs = Schedule([PLAN] * 2), 0
    for plan in schedule:
        schedule.ran(plan, {FAR: 400, NEAR: 350})
        runs += 1
    assert runs == 6


@pytest.mark.parametrize(("won", "races", "fair"), [(95, 100, 1), (94, 100, 0), (90, 90, 0)])
def test_the_target_is_a_share_of_the_races_planned(won, races, fair):
    assert is_fair({"won": won, "races": races}, planned=100) == fair


@pytest.mark.parametrize(
    ("far", "stored", "why"),
    [
        (page(300, drawing=220), {NEAR: 371}, "drawing"),
        (page(300, input=70), {FAR: 390, NEAR: 371}, "input"),
        (page(300), {FAR: 321, NEAR: 290}, "line"),  # the rival was given too much credit
        (page(300), {NEAR: 371}, "not held for"),
        (page(300, on_guar=False), {NEAR: 371}, "no Guar! to press"),
    ],
)
def test_a_loss_is_put_down_to_where_the_most_time_went(far, stored, why):
    assert heat(NEAR, far=far, stored=stored).why_lost() == why
