from datetime import UTC, datetime, timedelta

import pytest

from games import tasks
from games.matches import holidays
from games.models import Holiday, Notification
from games.referee import Vote
from tests.positions import JUNK
from tests.tables import refusal, table_with, user

pytestmark = pytest.mark.usefixtures("db", "clock")

DAY = timedelta(days=1)


def switch(on):
    holidays.switch(user("Ada"), on)


def due_in(table, clock):
    assert table.match.deadline == table.match.seats.get(position=0).due_at
    return (table.match.deadline - clock.now) / DAY


def test_holiday_stops_clocks_only_at_tables_that_allow_it(clock):
    allows, strict = (table_with(*JUNK, turn_hours=72, allows_leave=it) for it in (True, False))
    live = table_with(*JUNK)
    switch(True)
    assert (due_in(allows, clock), due_in(strict, clock)) == (17, 3)
    assert live.match.deadline == clock.now + timedelta(seconds=30)


def test_ending_holiday_keeps_the_rest_of_the_bank_and_of_the_clock(clock):
    table = table_with(*JUNK, turn_hours=72)
    clock.now += DAY
    switch(True), switch(True)
    clock.now += 5 * DAY
    switch(False), switch(False)
    assert (holidays.left(user("Ada")), Holiday.objects.count(), due_in(table, clock)) == (
        9 * DAY,
        1,
        2,
    )
    assert Notification.objects.get(kind="deadline").due_at == clock.now + 1.4 * DAY


def test_when_the_bank_runs_dry_the_turn_times_out_as_usual(clock):
    table = table_with(*JUNK, turn_hours=24)
    switch(True)
    for days, timeouts in ((14.5, 0), (0.5, 1)):
        clock.now += days * DAY
        tasks.advance(table.id)
        assert table.event_types().count("timed_out") == timeouts
    assert refusal(switch, True) == "no_leave_left" and not holidays.current(user("Ada"))


def test_the_bank_is_refilled_at_new_year_even_in_the_middle_of_holiday(clock):
    clock.now = datetime(2030, 12, 25, tzinfo=UTC)
    switch(True)
    assert holidays.current(user("Ada")).ends == datetime(2031, 1, 15, tzinfo=UTC)
    clock.now += 10 * DAY
    switch(False)
    assert holidays.left(user("Ada")) == 11 * DAY


def test_holiday_holds_at_a_table_that_is_dealt_or_adjourned_during_it(clock):
    switch(True)
    dealt, adjourned = table_with(*JUNK, turn_hours=24), table_with(*JUNK[:2], bots=1)
    assert due_in(dealt, clock) == due_in(adjourned.play(0, Vote(24)), clock) == 15
    told = Notification.objects.filter(kind="turn").values_list("due_at", flat=True)
    assert list(told) == [clock.now + 14 * DAY] * 2


def test_holiday_never_undoes_a_timeout_that_was_already_due(clock):
    table = table_with(*JUNK, turn_hours=24)
    clock.now += DAY
    switch(True)
    assert table.event_types().count("timed_out") == 1


def test_the_inbox_switches_it(ada, clock):
    table_with(*JUNK, turn_hours=24)
    assert "Left this year: 14 days." in ada.get("/inbox/").text
    page = ada.post("/inbox/leave/", {"on": ""}, follow=True).text
    assert "You are on holiday" in page and "Clock stopped" in page
    clock.advance(hours=30)
    assert "Left this year: 12 days 18 hours." in ada.post("/inbox/leave/", follow=True).text
