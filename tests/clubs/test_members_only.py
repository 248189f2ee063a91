"""Nights and tables that are only for a club's members, by every way in."""

import pytest
from django.urls import reverse

from accounts import guests
from games import codes
from games.clubs import founding, membership, roles, tables
from games.engine import Refused
from games.models import Entry, Match, Member, Tournament
from games.rooms import invitations, one_press, waiting
from games.sockets.wire import Closed
from games.tournaments import directory, entering, handing_over, listing, members
from tests.big_screen.links import switch_on
from tests.big_screen.test_showing import shown
from tests.tables import user
from tests.tournaments.evenings import in_play
from tests.tournaments.weeks import FIRST

from .founding import founded, joined
from .nights import begun, planned, played

pytestmark = pytest.mark.django_db

FOUR = ("Bo", "Cy", "Di", "Ed")


def remove(club, name):
    membership.remove(club.id, club.members.get(user=user(name)).pk, user("Ada"))


@pytest.mark.parametrize("name", [None, "Zed"])
def test_a_stranger_is_led_to_the_door_and_shown_nothing(client, clock, name):
    club = founded("Bo")
    night = planned(club, "Bo", starts_at=FIRST, weekly=True)
    table = one_press.with_friends(user("Bo"), club)
    if name:
        client.force_login(user(name))
    door, page = club.get_absolute_url(), night.get_absolute_url()
    for path in (page, f"{page}weeks/", f"/join/{night.code}/", f"/join/{table.code}/"):
        assert client.get(path, follow=True).redirect_chain[-1][0] == door
    for path in (f"{page}enter/", reverse("join_as_guest", args=[table.code])):
        assert client.post(path, {"username": "Quin"}).url == door
    for path in (f"{page}standings.csv", f"{page}calendar.ics"):
        assert client.get(path).status_code == 404
    assert (night.entries.count(), table.seats.count(), table.admissions.count()) == (1, 1, 0)
    with pytest.raises(Refused, match="members_only"):
        entering.enter(night.id, user("Zed"))
    with pytest.raises(Refused, match="cannot_invite"):
        invitations.invite(table.id, user("Bo"), "Zed")


def test_a_night_names_its_private_club_only_to_members(client):
    night = planned(founded("Bo"), members_only=False)
    assert "Tuesday Goblins" not in client.get(night.get_absolute_url()).text
    for name, is_named in (("Zed", False), ("Bo", True)):
        client.force_login(user(name))
        assert ("Tuesday Goblins" in client.get(night.get_absolute_url()).text) == is_named


def test_someone_who_has_left_keeps_only_their_own_results(clock):
    club = founded(*FOUR, "Fi")
    over, coming = played(club, clock, *FOUR), planned(club, "Bo")
    assert listing.trophies(user("Bo"), user("Fi"))
    for name in ("Bo", "Fi"):
        membership.leave(club.id, user(name))
    assert (
        list(Tournament.objects.open_to(user("Bo"))) == [over] == list(directory.mine(user("Bo")))
    )
    assert not listing.trophies(user("Bo"), user("Fi"))
    assert not coming.entries.exists()
    remove(club, "Bo")
    assert not Tournament.objects.open_to(user("Bo"))


def test_removal_takes_them_out_of_a_night_in_play_and_a_waiting_table(clock, told):
    club = founded(*FOUR, joining="open")
    night, table = begun(club, *FOUR), one_press.with_friends(user("Bo"), club)
    invitations.admit(table, user("Cy"))
    waiting.join(table.id, user("Cy"))
    told(remove, club, "Cy")
    assert night.entries.get(user=user("Cy")).status == Entry.Status.REMOVED
    assert table.names == ["Bo"]
    for come in (lambda: waiting.join(table.id, user("Cy")), lambda: planned(club, "Cy")):
        with pytest.raises(Refused, match="removed_from_club"):
            come()


def test_a_watcher_who_leaves_the_club_is_told_apart_from_one_who_stays(client):
    club = founded(*FOUR, "Fi", "Gus")
    night = begun(club, *FOUR)
    match, watchers = in_play(night)[0].match, [user("Fi"), user("Gus")]
    for watcher in watchers:
        client.force_login(watcher)
        client.post(reverse("tournament_watch", args=[night.id, match.id]))
    assert match.visible_among(watchers) == watchers == night.open_among(watchers)
    membership.leave(club.id, user("Gus"))
    assert match.visible_among(watchers) == watchers[:1] == night.open_among(watchers)


def test_a_handover_gives_the_new_phone_one_night_and_no_more(client):
    club, guest = founded(), guests.make("", "Quin")
    member = club.members.create(user=guest, status=Member.Status.IN)
    night, other = planned(club), planned(club)
    entering.enter(night.id, guest)
    heir = handing_over.hand_over(handing_over.Offer(guest, night.entries.get(), user("Ada")), None)
    entering.enter(night.id, heir)
    assert night.entries.get(user=heir).member == member
    assert list(Tournament.objects.open_to(heir)) == [night]
    assert not heir.memberships.exists()
    for player, at, why in ((heir, other, "members_only"), (guest, night, "place_held")):
        with pytest.raises(Refused, match=why):
            entering.enter(at.id, player)


def test_a_guest_who_is_a_member_sits_down_with_one_press(client):
    club, guest = founded("Bo"), guests.make("", "Quin")
    club.members.create(user=guest, status=Member.Status.IN)
    client.force_login(user("Bo"))
    for _ in range(2):
        client.post(reverse("open_club_table", args=[club.id]))
    table = club.tables.get()
    client.force_login(guest)
    press = reverse("club_table", args=[club.id, table.id])
    assert press in client.get(club.get_absolute_url()).text
    client.post(press, {"terms": table.agreement_mark})
    assert table.seats.get(user=guest).agreed


def test_a_host_chooses_who_can_come_but_cannot_shut_out_someone_seated(client):
    club = founded("Bo")
    table = one_press.with_friends(user("Bo"), club)
    client.force_login(user("Bo"))
    options = reverse("change_options", args=[table.id])
    client.post(options, {"preset": "single", "seats": 4, "visibility": "public"})
    waiting.join(table.id, user("Zed"))
    refused = client.post(options, {"preset": "single", "seats": 4, "visibility": "members"})
    assert "is not a member" in refused.text
    waiting.leave(table.id, user("Zed"))
    client.post(options, {"preset": "single", "seats": 4, "visibility": "members"})
    waiting.change_options(table.id, user("Bo"), {"visibility": "public"})  # as the API may
    assert Match.objects.filter(members_only=True, visibility="private").get() == table


def test_a_rematch_stays_for_members_and_keeps_its_seats(clock):
    club = founded("Bo", "Cy")
    table = one_press.with_friends(user("Bo"), club)
    invitations.admit(table, user("Cy"))
    waiting.join(table.id, user("Cy"))
    waiting.start(table.id, user("Bo"))
    Match.objects.update(status=Match.Status.OVER)
    rematch = one_press.rematch(table.id, user("Bo"))
    assert (rematch.club, rematch.members_only) == (club, True)
    assert not tables.listed(club, user("Ada"))


def test_the_big_screen_of_a_members_night_shows_the_code_that_lets_a_newcomer_in(visit):
    club = founded(code="CUB234")
    night = planned(club, members_only=False)
    user("Zed").big_screens.create(tournament=night)  # as a helper from outside may
    night.members_only = True
    night.save(), members.planned(night)
    assert not user("Zed").big_screens.exists()
    tv = switch_on(visit, night)
    assert "CUB-234" in shown(tv, "joining")
    founding.renew_code(club.id, user("Ada"))
    club.refresh_from_db()
    assert not user("Ada").big_screens.exists()  # or whoever noted its link would see the new code
    assert codes.spaced(club.code) in shown(switch_on(visit, night), "joining")


def test_open_pages_close_when_membership_or_a_role_ends(visit):
    club = founded("Bo", "Cy")
    organiser = joined(club, "Di", role=Member.Role.ORGANISER)
    night = planned(club)
    stays, leaves = (visit.page(f"/ws/tournaments/{night.id}/", name) for name in ("Bo", "Cy"))
    console = visit.page(f"/ws/tournaments/{night.id}/organise/", "Di")
    membership.leave(club.id, user("Cy"))
    roles.stand_down(club.id, organiser.pk, user("Ada"))
    for tab in (leaves, console):
        assert tab.close_code() == Closed.NOT_FOUND
    assert not [frame for frame in stays.news() if "go" in frame]
