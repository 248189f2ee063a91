"""A club's nights: whose entries they hold, who runs them, and what their series keeps."""

import pytest
from django.urls import reverse

from accounts.models import Block
from games.clubs import adopting, founding, membership, nights, roles
from games.models import BigScreen, Member, Tournament
from games.people import deletion
from games.tournaments import entering, organising
from tests.tables import user
from tests.tournaments.evenings import in_play, player
from tests.tournaments.forms import Tab
from tests.tournaments.weeks import FIRST, HOUR, MINUTE, coming, hold, pass_time, status, weekly

from .founding import founded, joined
from .nights import planned, played

pytestmark = pytest.mark.django_db

ORGANISER = Member.Role.ORGANISER


def test_each_entry_is_tied_to_a_member_and_a_stranger_becomes_a_visitor(clock):
    club = founded("Bo", "Cy", joining="open")
    night = played(club, clock, "Ada", "Bo", "Cy", "Di")
    ranked = night.entries.exclude(rank=None)
    assert {entry.member.name: entry.member.status for entry in ranked} == {
        **dict.fromkeys(["Ada", "Bo", "Cy"], Member.Status.IN),
        "Di": Member.Status.VISITOR,
    }


def plan(club, name, **choices):
    """The form is sent as it was offered, with a time."""
    tab = Tab(user(name), reverse("plan_night", args=[club.id]))
    return tab.send(starts_at="2030-01-08T19:00", real_table_count="", **choices).response


def test_a_private_club_plans_weekly_nights_for_members_and_no_public_ones(clock):
    club = founded()
    form = plan(club, "Ada", visibility="public").context["form"]
    assert list(form.errors) == ["visibility"]
    plan(club, "Ada")
    first = club.nights.get()
    pass_time(clock, first.starts_at + HOUR)
    assert (coming(first).club, coming(first).members_only) == (club, True)


def test_every_organiser_runs_a_night_until_they_lose_the_role(client, clock):
    club = founded()
    maker, other = (joined(club, name, role=ORGANISER) for name in ("Bo", "Cy"))
    plan(club, "Bo")
    night = club.nights.get()
    client.force_login(maker.user)
    client.post(reverse("tournament_screen", args=[night.id]))
    Block.objects.create(blocker=maker.user, blocked=other.user)
    routes = ("organise", "edit_tournament", "tournament_results", "tournament_screen")

    def answers(name):
        client.force_login(user(name))
        return {client.get(reverse(route, args=[night.id])).status_code for route in routes}

    assert answers("Bo") == answers("Cy") == {200}
    roles.stand_down(club.id, maker.pk, user("Ada"))
    assert answers("Bo") == {403}
    assert club.nights.get().organiser == user("Ada")
    assert not BigScreen.objects.exists()


@pytest.mark.parametrize(
    ("joining", "name", "deed", "left"),
    [
        ("code", "Bo", "leave", 2),
        ("code", "Bo", "remove", 0),
        ("code", "Cy", "leave", 0),
        ("code", "Cy", "stand_down", 0),
        ("code", "Cy", "hand_on", 2),
        ("open", "Bo", "remove", 1),
    ],
)
def test_private_big_screens_end_with_a_removal_or_a_role(client, joining, name, deed, left):
    club = founded("Bo", joining=joining)
    joined(club, "Cy", role=ORGANISER)
    for shown in ({"club": club}, {"tournament": planned(club, members_only=True)}):
        user("Ada").big_screens.create(**shown)
    if deed == "leave":
        membership.leave(club.id, user(name))
    else:
        client.force_login(user("Ada"))
        page = reverse("club_member", args=[club.id, user(name).memberships.get().pk])
        told = "needs a new one" in client.post(page, {"do": deed}, follow=True).text
        assert told == (left < 2)
    assert BigScreen.objects.count() == left


def test_a_series_outlives_its_organiser_but_not_its_club(clock):
    club = founded()
    joined(club, "Bo", role=ORGANISER)
    plan(club, "Bo", title="Bo's night")
    first = club.nights.get()
    deletion.delete_account(user("Bo"))
    pass_time(clock, first.starts_at + HOUR)
    assert (coming(first).organiser, coming(first).name) == (user("Ada"), "Club night")
    founding.close(club.id, user("Ada"))
    pass_time(clock, clock.now + MINUTE)
    assert status(first) == "stopped"
    assert not club.nights.filter(ended_at=None).exists()


def test_a_series_is_brought_in_with_its_past_and_leaves_the_public_lists(clock):
    first = weekly(public=True)
    hold(first, clock)
    hold(first, clock, 5)
    club = founded(*(f"Player {n}" for n in range(2)))
    for _ in range(2):
        adopting.adopt(club.id, coming(first).id, user("Ada"))
    assert club.nights.count() == 3
    nights_played = {m.name: m.entries.count() for m in club.members.exclude(user=user("Ada"))}
    assert nights_played == {f"Player {n}": 1 if n == 4 else 2 for n in range(5)}
    assert club.members.current().count() == 3
    hold(first, clock)
    assert not Tournament.objects.filter(public=True).exists()
    assert player(3).memberships.get().entries.count() == 3


def test_the_poster_leads_to_a_night_from_that_morning_until_its_last_round(clock):
    club = founded("Bo", "Cy", "Di", "Ed", "Fi")
    start = FIRST.replace(hour=23, minute=55)
    night = planned(club, starts_at=start, weekly=True, round_count=2)
    clock.now = start - 12 * HOUR - MINUTE
    assert nights.tonight(club) is None
    clock.now += MINUTE
    assert nights.tonight(club) == night
    clock.now = start - 30 * MINUTE
    for name in ("Bo", "Cy", "Di", "Ed"):
        entering.enter(night.id, user(name))
    pass_time(clock, start)
    clock.now += 10 * MINUTE
    assert nights.tonight(club, user("Fi")) == night
    assert nights.way_in(night, user("Fi")) == night.get_absolute_url()
    assert nights.way_in(night, user("Bo")) == reverse("table", args=[in_play(night)[0].id])
    organising.end(night.id)
    assert (nights.tonight(club, user("Fi")), nights.tonight(club, user("Bo"))) == (None, night)
