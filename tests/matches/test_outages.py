from datetime import timedelta

import pytest

from games import tasks
from games.engine import commands as c
from games.matches import outages
from tests.matches.playing import everything
from tests.positions import JUNK, discard
from tests.tables import table_with


@pytest.fixture
def table(clock):
    """Ten seconds into a turn of thirty, with the site up until now."""
    table = table_with(*JUNK, top="B6")
    for _ in range(5):
        clock.advance(seconds=2)
        tasks.pulse()
    return table


def seconds_left(table, clock):
    left = table.match.deadline - clock.now
    referee = table.referee
    assert left == timedelta(milliseconds=referee.duty.due - referee.now)
    return left.total_seconds()


def test_a_steady_or_slightly_late_pulse_moves_no_clock(table, clock):
    clock.advance(seconds=3)
    tasks.pulse()
    assert seconds_left(table, clock) == 17


@pytest.mark.parametrize("seconds", [4, 3600.123456, 40 * 86_400])
def test_time_lost_to_an_outage_is_given_back_once(seconds, table, clock):
    clock.advance(seconds=seconds)
    tasks.pulse()
    tasks.pulse()
    tasks.advance(table.id)
    assert (seconds_left(table, clock), table.event_types()) == (20, [])


def test_nobody_times_out_while_the_site_is_down(outbox, table, clock):
    clock.advance(hours=1)
    tasks.sweep()
    tasks.advance(table.id)
    assert (outbox.jobs, table.event_types()) == ([], [])


@pytest.mark.parametrize("seconds", [15, 3600])
def test_an_order_that_comes_before_the_first_pulse_gets_the_time_back(seconds, table, clock):
    clock.advance(seconds=seconds)
    table.play(0, c.Draw())
    tasks.pulse()
    assert (seconds_left(table, clock), table.event_types()) == (20, ["drew"])


def test_a_match_that_moved_during_the_gap_gets_back_only_what_it_lost(table, clock):
    clock.advance(seconds=2)
    table.play(0, c.Draw())
    clock.advance(hours=1)
    tasks.pulse()
    assert seconds_left(table, clock) == 18


def test_a_claim_window_survives_an_outage(table, clock):
    table.play(0, c.Draw(), discard("B6"))
    clock.advance(hours=1)
    tasks.pulse()
    clock.advance(400)
    claim = table.play(2, c.Claim()).match.events.get(type="claimed").event()
    assert claim.race[0].reaction_ms == 400


def test_a_writer_that_read_the_match_before_the_time_came_back_times_nobody_out(
    table, clock, monkeypatch
):
    def another_server_comes_back():
        outages.beat()
        return False

    clock.advance(hours=1)
    monkeypatch.setattr(outages, "ongoing", another_server_comes_back)
    tasks.advance(table.id)
    assert table.event_types() == []


def test_a_finished_match_is_left_alone(table, clock):
    table.play(0, c.Resign()).play(1, c.Resign())
    before = everything()
    clock.advance(hours=1)
    tasks.pulse()
    assert everything() == before
