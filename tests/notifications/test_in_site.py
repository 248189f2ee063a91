import pytest
from django.template.loader import render_to_string

from accounts.models import Block
from games.engine import commands as c
from games.matches import holidays, settlement
from games.models import Match
from games.notifications import in_site
from games.rooms import invitations
from tests.notifications.tables import awaited, slow_table
from tests.ratings.results import play_turns
from tests.tables import open_table, start_table, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def headlines(name):
    return [story.headline for story in in_site.recent(user(name))]


def test_a_turn_gives_way_to_its_reminder_unless_holiday_stops_the_clock(clock):
    table = slow_table()
    mover = awaited(table).username
    assert headlines(mover) == ["It is your turn"]
    clock.advance(hours=57)
    assert headlines(mover) == ["It is your turn"]
    clock.advance(hours=1)
    assert headlines(mover) == ["Your time is running out"]
    holidays.switch(user(mover), on=True)
    assert headlines(mover) == ["It is your turn"]


def test_an_invitation_shows_only_while_it_can_be_taken_up():
    room = open_table(1, seat_count=3, title="Buy my potions")
    invitations.invite(room.id, user("Ada"), user("Bo").username)
    (story,) = in_site.recent(user("Bo"))
    assert (story.headline, story.table) == ("Ada invites you to play", "A live match for 3")
    assert in_site.unread(user("Bo")).count() == 1
    invitations.decline(room.id, user("Bo"))
    assert (headlines("Bo"), in_site.unread(user("Bo")).count()) == ([], 0)


def test_an_ending_is_unread_until_marked_and_names_stay_text():
    table = play_turns(slow_table(names=["Ada", "<i>Bo"], title="<b>Den")).play(1, c.Resign())
    settlement.settle(table.id)
    ada = user("Ada")
    assert (headlines("Ada"), headlines("<i>Bo")) == (["You won the match"], [])
    page = render_to_string("notifications/list.html", {"news": in_site.recent(ada)})
    assert "&lt;b&gt;Den · With &lt;i&gt;Bo" in page and ">new<" in page
    assert in_site.unread(ada).count() == 1
    in_site.mark_read(ada)
    assert not in_site.unread(ada)
    assert ">new<" not in render_to_string("notifications/list.html", {"news": in_site.recent(ada)})


def test_marking_read_holidays_the_reminder_that_is_not_yet_due():
    table = slow_table()
    mover = awaited(table)
    in_site.mark_read(mover)
    assert [row.kind for row in mover.notifications.filter(read_at=None)] == ["deadline"]


def test_the_list_is_newest_first_and_limited(clock, monkeypatch):
    monkeypatch.setattr(in_site, "SHOWN", 2)
    for name in ("Ada", "Bo", "Cy"):
        clock.advance(minutes=1)
        room = open_table(1, names=[name], seat_count=2)
        invitations.invite(room.id, user(name), user("Hal").username)
    assert headlines("Hal") == ["Cy invites you to play", "Bo invites you to play"]


def test_a_blocked_hosts_title_and_an_invitation_to_a_full_table_are_left_out():
    settlement.settle(start_table(turn_hours=24, title="Rude").play(1, c.Resign()).id)
    full = open_table(2, names=["Cy", "Dee"])
    invitations.invite(full.id, full.host, "Bo")
    assert ["Rude" in story.table for story in in_site.recent(user("Ada"))] == [True]
    Block.objects.create(blocker=user("Ada"), blocked=user("Bo"))
    Match.objects.filter(title="Rude").update(host=user("Bo"))
    assert [story.table for story in in_site.recent(user("Ada"))] == ["With Bo"]
    assert in_site.recent(user("Bo")) == []
