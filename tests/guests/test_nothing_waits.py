"""Nothing waits for someone who cannot come."""

from datetime import timedelta

import pytest

from games import tasks
from games.engine import commands as c
from games.matches.settlement import settle
from games.models import Tournament
from games.people import deletion
from games.referee import Vote
from games.rooms import departures, invitations, one_press, waiting
from games.tournaments import entering, organising, running
from tests.guests.steps import log_out, seated_guest
from tests.tables import Table, open_table, sanction, start_table, user
from tests.tournaments.evenings import announced

pytestmark = pytest.mark.usefixtures("db", "clock")


def delete(name):
    deletion.delete_account(user(name))


def ban(name):
    departures.withdraw(sanction(name, "ban").user)


@pytest.fixture(params=["logs out", "is deleted", "is banned"])
def three(request):
    """A match of Ada, Bo and the guest Pip, and a way for Pip to go."""
    match = open_table(2, seat_count=3)
    pip = seated_guest(match)
    waiting.start(match.id, user("Ada"))
    ways = {"logs out": lambda name: log_out(pip), "is deleted": delete, "is banned": ban}
    return Table(match.id), lambda: ways[request.param]("Pip")


@pytest.mark.parametrize("goes_first", [True, False])
def test_a_rematch_starts_without_them(three, goes_first):
    table, go = three
    settle(table.play(0, c.Resign()).play(1, c.Resign()).id)
    if goes_first:
        go()
    one_press.rematch(table.id, user("Ada"))
    rematch = Table(one_press.rematch(table.id, user("Bo")).id)
    if not goes_first:
        assert rematch.match.status == "waiting"
        go()
    assert (rematch.match.status, rematch.match.names) == ("playing", ["Ada", "Bo"])


@pytest.mark.parametrize("goes_first", [True, False])
def test_a_vote_carries_without_them(three, goes_first):
    table, go = three
    if goes_first:
        go()
    table.play(0, Vote(24)).play(1, Vote(24))
    if not goes_first:
        assert table.match.turn_hours == 0
        go()
    assert table.match.turn_hours == 24


def test_a_player_whose_ban_is_lifted_has_a_vote_again():
    table = start_table(3)
    ban("Cy")
    assert table.play(2, c.Return()).play(0, Vote(24)).play(1, Vote(24)).match.turn_hours == 0


def test_no_room_or_tournament_expects_them(three, clock):
    _, go = three
    room, night = open_table(1, seat_count=2), announced(0, starts_at=clock.now + timedelta(days=1))
    invitations.invite(room.id, user("Ada"), "Pip")
    entering.enter(night.id, user("Pip"))
    night.refresh_from_db()
    go()
    assert not room.admissions.filter(status="invited")
    assert (night.entries.get().status, night.notifications.count()) == ("out", 0)
    assert Tournament.objects.get().revision > night.revision  # so its pages are redrawn


@pytest.mark.parametrize("go", [delete, ban])
def test_a_tournament_that_nobody_is_left_to_start_ends(go):
    alone, helped = announced(4), announced(4)
    organising.name_helper(helped.id, user("Ada"), user("Bo").username)
    go("Ada")
    tasks.run_tournament(alone.id), tasks.run_tournament(helped.id)
    assert list(Tournament.objects.filter(status="over")) == [alone]


def test_a_banned_organisers_weekly_tournament_is_not_repeated(clock):
    night = announced(4, weekly=True, starts_at=clock.now)
    ban("Ada")
    running.run(night.id)
    assert Tournament.objects.get().status == "playing"
