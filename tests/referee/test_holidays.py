from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import commands as c
from games.referee import Instruct, holidays
from games.referee.scenes import Countdown
from tests.positions import JUNK, NEARLY, discard
from tests.referee.bench import HOUR, sealed, slow


def on_holiday(table, seat, hours):
    table.referee.set_holiday(seat, table.now + hours * HOUR)
    return table


def test_holiday_stops_a_clock_and_ending_it_holidays_what_was_left():
    table = on_holiday(slow(*JUNK).at(10 * HOUR), 0, 300).at(110 * HOUR)
    assert table.scene(1).countdown == Countdown("turn", 24 * HOUR, 14 * HOUR, stopped=True)
    assert table.scene(None).on_holiday == (0,)
    assert on_holiday(table, 0, 0).due == 124 * HOUR and table.scene(None).on_holiday == ()


def test_when_holiday_runs_out_the_turn_times_out_as_usual():
    table = on_holiday(slow(*JUNK), 1, 100).at(2 * HOUR).play(0, c.Draw(), discard("B6"))
    assert table.due == 124 * HOUR and table.next_duty().events("timed_out")[0].seat == 1


def test_holiday_stops_nobody_elses_clock_and_no_live_one():
    assert on_holiday(slow(*JUNK), 1, 100).due == 24 * HOUR
    assert on_holiday(sealed(), 1, 100).due == 10_000


def test_a_window_waits_for_someone_on_holiday_without_showing_whether_they_have_answered():
    table = slow(*JUNK).play(1, Instruct(ask=True)).play(2, Instruct(ask=True))
    on_holiday(table, 2, 100).play(0, c.Draw(), discard("B6")).at(HOUR)
    seen = table.scene(1)
    assert table.referee.waits[2].due == 106 * HOUR
    assert table.play(2, c.Pass()).due == 6 * HOUR and table.scene(1) == seen


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=6), st.integers(0, 20))
def test_a_clock_runs_out_after_exactly_its_length_off_holiday(switches, started):
    spells, stopped, now = [], set(), 0
    for wait, length in switches:
        now += wait
        spells = holidays.changed(spells, now, now + length, min(started, now))
        stopped = {tick for tick in stopped if tick < now} | set(range(now, now + length))
    running = [tick for tick in range(started, 200) if tick not in stopped]
    due = holidays.runs_out(started, 10, spells)
    assert due == running[9] + 1 and holidays.run_by(due, started, spells) == 10


def test_another_players_holiday_gives_nobody_longer_to_answer():
    table = slow(*JUNK).play(1, Instruct(ask=True)).play(2, Instruct(ask=True))
    on_holiday(table, 2, 100).play(0, c.Draw(), discard("B6")).at(6 * HOUR)
    assert (list(table.referee.waits), table.refusal(1, c.Claim())) == ([2], "already_answered")


@pytest.mark.parametrize(
    ("hours", "holiday_hours", "resigned"), [(23, 0, ()), (24, 0, (1,)), (24, 5, ())]
)
def test_a_rated_seat_is_forfeit_only_after_a_turns_time_to_come_back(
    hours, holiday_hours, resigned
):
    table = slow(NEARLY, *JUNK[1:])
    referee = table.referee
    referee.tempo = replace(referee.tempo, rated=True)
    referee.apply(c.StandIn(1))
    referee.timing.absent = [1]  # ever since the deal
    on_holiday(table, 1, holiday_hours).at(HOUR).play(0, c.Draw())
    referee.now = hours * HOUR
    referee.receive(0, table.order(c.Declare()))
    assert table.state.resigned == resigned
