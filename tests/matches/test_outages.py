from datetime import timedelta

import pytest

from games import tasks
from games.engine import commands as c
from games.matches import outages, play, presence
from games.models.match import MatchQuerySet
from games.referee import Reflex
from tests.matches.playing import everything
from tests.positions import JUNK, discard
from tests.tables import start_table, table_with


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


def test_giving_time_back_may_take_any_time_and_is_not_another_outage(table, clock, monkeypatch):
    def slowly(matches, *span):
        give_back(matches, *span)
        clock.advance(seconds=next(seconds))

    give_back, seconds = MatchQuerySet.give_back, iter([50, 0])  # matches over days come first
    monkeypatch.setattr(MatchQuerySet, "give_back", slowly)
    clock.advance(hours=1)
    outages.beat()
    assert not outages.ongoing() and outages.ruled_out()
    table.play(0, c.Draw())
    assert (seconds_left(table, clock), table.event_types()) == (20, ["drew"])


@pytest.mark.parametrize("noticed_by", [tasks.pulse, lambda: start_table(2)])
def test_a_clock_that_is_set_back_takes_every_match_with_it(table, clock, noticed_by):
    clock.advance(seconds=-60)
    other = noticed_by()
    tasks.pulse()
    assert seconds_left(table, clock) == 20
    assert other is None or seconds_left(other, clock) == 30


def test_a_bot_does_not_wait_for_a_clock_that_was_set_back(clock):
    table = table_with(*JUNK, bots=1, turn_of=2)
    tasks.pulse()
    wait = seconds_left(table, clock)
    clock.advance(seconds=-60)
    tasks.pulse()
    clock.advance(seconds=wait)
    tasks.advance(table.id)
    assert table.event_types()[0] == "drew"


def test_an_order_from_just_before_the_clock_was_set_back_is_not_late(table, clock):
    came_at, order = clock.now, table.order(c.Draw())
    clock.advance(seconds=-60)
    tasks.pulse()
    play.submit(table.id, 0, order, received_at=came_at)
    assert (seconds_left(table, clock), table.event_types()) == (20, ["drew"])


def test_a_claim_that_waited_out_an_outage_does_not_shut_out_an_earlier_one(table, clock):
    presence.renew(table.match.seats.get(position=1), "far", 200)
    table.play(0, c.Draw(), discard("B6"))
    order = table.order(c.Claim())
    clock.advance(900)
    table.play(2, c.Claim())
    came_at = clock.now
    clock.advance(seconds=10)
    tasks.pulse()
    play.submit(table.id, 1, order, reflex=Reflex(1000, 0), received_at=came_at)
    assert table.run_out_the_clock(clock).match.events.get(type="claimed").event().seat == 2
