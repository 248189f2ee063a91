"""Members are asked to each night once, say whether they are coming, and hear of changes."""

from copy import copy

import pytest
from django.urls import reverse

from accounts.models import User
from games import tasks
from games.clubs import membership
from games.models import Entry, Member, Notification
from games.tournaments import amending, entering, organising, overview, scheduling, terms
from tests.notifications.tables import confirm_address
from tests.tables import user
from tests.tournaments.weeks import DAY, FIRST, HOUR, MINUTE, WEEK, pass_time, told

from .founding import founded
from .nights import planned

pytestmark = pytest.mark.django_db

ASKED = "Your club has a night planned. Are you coming?"


def test_members_are_asked_three_days_ahead_and_so_is_a_newcomer(clock):
    club = founded("Bo", "Cy", "Di", joining="open")
    night = planned(club, "Di", starts_at=FIRST)
    membership.leave(club.id, user("Cy"))
    clock.now = FIRST - 3 * DAY - MINUTE
    assert told(user("Bo")) == []
    clock.now = FIRST - DAY
    for _ in range(2):
        membership.join(club.id, user("Ed"))
    clock.now += MINUTE
    heard = {name: told(user(name)) for name in ("Bo", "Cy", "Di", "Ed")}
    assert heard == {"Bo": [ASKED], "Cy": [], "Di": [], "Ed": [ASKED]}
    assert night.notifications.filter(user=user("Ed")).count() == 1


def test_the_mail_names_the_club_and_leads_to_the_buttons(clock, inbox):
    club = founded("Bo")
    confirm_address(user("Bo"))
    night = planned(club, starts_at=FIRST)
    for days in (3, 1):
        clock.now = FIRST - days * DAY
        tasks.post()
    (mail,) = (each.get_body(["plain"]).get_content() for each in inbox)
    assert "Tuesday Goblins · Club night · Tuesday 8 January, 18:00" in mail
    assert f"/clubs/{club.id}/nights/#night-{night.id}" in mail


def test_one_press_answers_and_another_takes_it_back(client, clock):
    club = founded("Bo")
    night = planned(club, starts_at=FIRST)
    client.force_login(user("Bo"))
    press = reverse("answer_night", args=[club.id, night.id])
    for sent, is_coming in (({"coming": terms.mark(night)}, True), ({"away": ""}, False)):
        (shown,) = client.post(press, sent, follow=True).context["nights"]
        assert (bool(shown.coming), shown.has_declined) == (is_coming, not is_coming)
    assert overview.of(night).entries == []


def test_changes_reach_everyone_but_those_who_said_no_or_left(clock):
    club = founded("Bo", "Cy", "Di")
    night = planned(club, "Di", starts_at=FIRST)
    entering.decline(night.id, user("Cy"))
    membership.leave(club.id, user("Di"))
    clock.now = FIRST - DAY
    later = copy(night)
    later.starts_at += HOUR
    amending.edit(night, later, user("Ada"))
    assert told(user("Bo")) == ["Your tournament has a new start time", ASKED]
    organising.end(night.id)
    pass_time(clock, clock.now + MINUTE)
    assert told(user("Bo")) == ["Your tournament was called off"]
    assert told(user("Cy")) == told(user("Di")) == []


def test_after_a_skipped_week_everyone_is_asked_to_the_next(clock):
    club = founded("Bo", "Cy")
    night = planned(club, starts_at=FIRST, weekly=True)
    entering.decline(night.id, user("Cy"))
    clock.now = FIRST - DAY
    scheduling.skip(night.series, night.day, user("Ada"))
    clock.now += MINUTE
    assert (told(user("Bo")), told(user("Cy"))) == (["Your weekly tournament skips January 8"], [])
    clock.now = FIRST + WEEK - 3 * DAY
    assert told(user("Bo"))[0] == told(user("Cy"))[0] == ASKED


def test_five_hundred_are_asked_and_shown_in_a_few_queries(
    client, clock, django_assert_max_num_queries
):
    club = founded()
    names = (f"m{n}" for n in range(500))
    users = User.objects.bulk_create(User(username=n, folded_name=n, likeness=n) for n in names)
    Member.objects.bulk_create(Member(club=club, user=each, status="in") for each in users)
    with django_assert_max_num_queries(25):
        night = planned(club, starts_at=FIRST)
    assert Notification.objects.count() == 500
    night.entries.bulk_create(
        Entry(tournament=night, user=each, status="expected") for each in users[: entering.MOST]
    )
    client.force_login(users[-1])
    press = reverse("answer_night", args=[club.id, night.id])
    assert "is full" in client.post(press, {"coming": terms.mark(night)}, follow=True).text
    with django_assert_max_num_queries(30):
        client.get(reverse("club_nights", args=[club.id]))
