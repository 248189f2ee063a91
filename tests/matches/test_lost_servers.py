"""One web server dies, and another serves on."""

from datetime import timedelta

import pytest

from games import tasks
from games.engine import commands as c
from games.matches import jobs, lost_servers, presence, sweep
from games.models import Match, Presence, ServerPulse
from tests.matches.test_outages import seconds_left
from tests.positions import JUNK
from tests.tables import start_table, table_with


def pass_time(clock, table, seconds, other_lives=False):
    for _ in range(seconds):
        clock.advance(seconds=1)
        if other_lives:
            ServerPulse.objects.update_or_create(pk="other", defaults={"beat_at": clock.now})
        tasks.pulse()
        tasks.advance(table.id)


def connect(table, seat, server):
    presence.renew(table.match.seats.get(position=seat), f"{server}-{seat}", 20)
    Presence.objects.filter(pk=f"{server}-{seat}").update(server=server)


@pytest.fixture
def table(clock):
    """Seat 0 is on the other server, with one second left."""
    table = table_with(*JUNK, top="B6")
    connect(table, 0, "other")
    pass_time(clock, table, 29, other_lives=True)
    return table


def test_a_player_whose_server_lives_times_out_on_time(table, clock):
    pass_time(clock, table, 1, other_lives=True)
    assert table.event_types()[0] == "timed_out"


def test_a_player_whose_server_died_gets_the_time_back_once(table, clock):
    pass_time(clock, table, 7)
    assert (seconds_left(table, clock), table.event_types()) == (1, [])
    assert ServerPulse.objects.get().server == presence.THIS_SERVER
    pass_time(clock, table, 1)
    assert table.event_types()[0] == "timed_out"


def test_a_player_who_comes_back_before_the_death_is_certain_may_move(table, clock):
    pass_time(clock, table, 3)
    connect(table, 0, presence.THIS_SERVER)
    table.play(0, c.Draw())
    pass_time(clock, table, 3)
    assert table.event_types() == ["drew"]


def test_a_rivals_order_does_not_time_them_out(table, clock):
    pass_time(clock, table, 3)
    table.play(1, c.Resign())
    assert "timed_out" not in table.event_types()


def test_a_player_who_left_of_their_own_accord_is_owed_nothing(table, clock):
    presence.leave("other-0", table.id)
    connect(table, 1, "other")
    pass_time(clock, table, 1)
    assert table.event_types()[0] == "timed_out"


def test_other_servers_tables_and_matches_over_days_get_nothing(table, clock):
    elsewhere, over_days = start_table(2), start_table(2, turn_hours=24)
    connect(elsewhere, 0, presence.THIS_SERVER)
    connect(over_days, 0, "other")
    deadlines = [each.match.deadline for each in (elsewhere, over_days)]
    pass_time(clock, table, 8)
    assert [each.match.deadline for each in (elsewhere, over_days)] == deadlines


def test_an_outage_of_the_whole_site_is_not_given_back_again_for_each_server(table, clock):
    clock.advance(hours=1)
    tasks.pulse()
    lost_servers.beat()
    assert seconds_left(table, clock) == 1


def test_a_server_asks_for_its_own_timeouts_and_then_sees_to_them_itself(outbox, table, clock):
    own = start_table(2)
    connect(own, 0, presence.THIS_SERVER)
    outbox.clear()
    for _ in range(2):
        clock.now = max(own.match.deadline, clock.now + timedelta(seconds=1))
        sweep.sweep_own_tables()
    assert (outbox.jobs, outbox.timers) == ([(jobs.ADVANCE, own.id)], [(0, jobs.ADVANCE, own.id)])


def test_a_live_timeout_goes_ahead_of_deadlines_over_days(outbox, clock, monkeypatch):
    monkeypatch.setattr(sweep, "MOST_OVER_DAYS", 2)
    over_days = [start_table(2, turn_hours=12).id for _ in range(3)]
    clock.advance(hours=13)
    live = start_table(2)
    clock.advance(seconds=30)
    swept = []
    for _ in range(2):
        outbox.clear()
        sweep.sweep()
        swept.append([match_id for _, match_id in outbox.jobs])
        for match_id in swept[-1]:
            tasks.advance(match_id)
    assert swept[0][0] == live.id and [len(each) for each in swept] == [3, 1]
    assert not Match.objects.filter(pk__in=over_days, deadline__lte=clock.now)


def test_workers_leave_a_bots_move_to_its_timer_for_a_second(outbox, clock, settings):
    settings.EMBEDDED = False
    table = table_with(*JUNK[:2], bots=1, turn_of=1)
    swept = []
    for late_ms in (0, 999, 1000):
        clock.now = table.match.deadline + timedelta(milliseconds=late_ms)
        outbox.clear()
        sweep.sweep()
        swept.append(len(outbox.jobs))
    assert swept == [0, 0, 1]
