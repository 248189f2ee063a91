from datetime import timedelta

from games import tasks
from games.engine import commands as c
from games.matches import presence
from games.models import Presence
from tests.positions import JUNK, discard
from tests.tables import table_with


def test_a_lease_expires_unless_it_is_renewed(clock):
    table = table_with(*JUNK)
    ada, bo, _ = table.match.seats.all()
    presence.renew(ada, "a", 40)
    presence.renew(bo, "b", 90)
    clock.advance(14_999)
    assert presence.round_trips(table.id) == {0: 40, 1: 90}
    presence.renew(ada, "a", 25)
    clock.advance(1)
    assert presence.round_trips(table.id) == {0: 25}
    tasks.tidy()
    assert [lease.channel for lease in Presence.objects.all()] == ["a"]


def test_a_seat_is_as_far_away_as_its_slowest_tab_at_this_table():
    table, other = table_with(*JUNK), table_with(*JUNK)
    seat = table.match.seats.first()
    presence.renew(seat, "laptop", 20)
    presence.renew(seat, "phone", 180)
    presence.renew(other.match.seats.first(), "elsewhere", 240)
    assert presence.round_trips(table.id) == {0: 180}
    presence.leave("phone", table.id)
    assert presence.round_trips(table.id) == {0: 20}


def test_the_last_sequence_seen_never_goes_back():
    seat = table_with(*JUNK).match.seats.first()
    presence.saw(seat, 9)
    presence.saw(seat, 4)
    seat.refresh_from_db()
    assert seat.last_seen_sequence == 9


def test_a_window_allows_for_the_lag_of_a_connected_rival(clock):
    table = table_with(*JUNK, top="B6")
    presence.renew(table.match.seats.last(), "far", 120)
    table.play(0, c.Draw(), discard("B6"))
    assert table.match.deadline == clock.now + timedelta(milliseconds=2120)
