from datetime import timedelta

import pytest

from games import tasks
from games.engine import Refused
from games.engine import commands as c
from games.matches import jobs
from games.models import Match
from tests.matches.playing import everything
from tests.positions import JUNK
from tests.tables import open_table, table_with

TIMEOUT = ["timed_out", "drew", "discarded"]


def test_an_early_task_does_nothing(clock):
    table = table_with(*JUNK)
    before = everything()
    clock.advance(29_999)
    tasks.advance(table.id)
    assert everything() == before


@pytest.mark.parametrize("seconds", [30, 86_400])
def test_a_turn_times_out_once_however_late_or_often_the_task_runs(seconds, clock):
    table = table_with(*JUNK)
    clock.advance(seconds=seconds)
    tasks.advance(table.id)
    before = everything()
    tasks.advance(table.id)
    assert (table.event_types(), everything()) == (TIMEOUT, before)
    assert table.match.deadline == clock.now + timedelta(seconds=2)


def test_an_order_settles_what_is_overdue_even_if_it_is_then_refused(clock):
    table = table_with(*JUNK)
    clock.advance(seconds=31)
    with pytest.raises(Refused, match="stale"):
        table.play(0, c.Draw())
    assert table.event_types() == TIMEOUT


def test_a_task_for_a_finished_or_deleted_match_does_nothing(clock):
    table = table_with(*JUNK[:2]).play(0, c.Resign())
    before = everything()
    clock.advance(days=1)
    tasks.advance(table.id)
    tasks.advance("nosuch")
    tasks.settle("nosuch")
    assert everything() == before


def test_the_sweep_asks_for_one_job_for_each_match_that_is_due_or_unsettled(outbox, clock):
    open_table()
    later, earlier, _ = (table_with(*JUNK, turn_seconds=seconds) for seconds in (30, 15, 60))
    unsettled, settled = (table_with(*JUNK[:2]).play(0, c.Resign()) for _ in range(2))
    tasks.settle(settled.id)
    clock.advance(seconds=30)
    outbox.clear()
    tasks.sweep()
    assert outbox.jobs == [
        (jobs.ADVANCE, earlier.id),
        (jobs.ADVANCE, later.id),
        (jobs.SETTLE, unsettled.id),
    ]


def test_the_sweep_is_not_held_up_by_a_broken_match(outbox, clock):
    broken, sound = table_with(*JUNK, turn_seconds=15), table_with(*JUNK)
    Match.objects.filter(pk=broken.id).update(snapshot={})
    clock.advance(seconds=30)
    tasks.sweep()
    assert (jobs.ADVANCE, sound.id) in outbox.jobs


def test_a_broken_match_is_set_aside_for_a_while(outbox, clock):
    broken = table_with(*JUNK)
    Match.objects.filter(pk=broken.id).update(snapshot={})
    clock.advance(seconds=30)
    with pytest.raises(ValueError, match=broken.id):
        tasks.advance(broken.id)
    for minutes, retried in ((4, False), (1, True)):
        clock.advance(minutes=minutes)
        tasks.sweep()
        assert ((jobs.ADVANCE, broken.id) in outbox.jobs) == retried


def test_a_table_that_everyone_left_ends_by_itself(clock):
    table = table_with(*JUNK[:2])
    for _ in range(20):
        table.run_out_the_clock(clock)
    assert (table.match.status, table.match.ending) == ("over", "abandoned")
