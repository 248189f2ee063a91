"""Where a club meets its people's lives: guests, logging in, deletion and bans."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts import guest_keys
from accounts.models import User
from games import tasks
from games.clubs import membership
from games.guests import moving
from games.models import Club, Member
from games.people import deletion, profiles
from games.rooms import departures
from games.tournaments import entering
from tests.guests.phones import guest_phone
from tests.guests.steps import keep, log_out, whose
from tests.seasons.ranks import finished, season_of, table_of
from tests.tables import guest, sanction, user
from tests.tournaments.weeks import play_out, told

from .founding import founded, joined
from .nights import begun, planned

pytestmark = pytest.mark.usefixtures("db", "clock")


def owner_of(club):
    return getattr(club.members.owners().first(), "name", None)


def points(season):
    return dict(row.split()[1:] for row in table_of(season))


def ban(name):
    sanction(name, "ban")
    departures.withdraw(user(name))


def test_a_member_is_pointed_at_only_by_what_a_merge_knows_of():
    relations = Member._meta.get_fields(include_hidden=True)
    assert {each.name for each in relations if not each.concrete} == {
        *("entries", "titles", "takeovers"),
        "+",  # who connected the webhook: an organiser, who is never the one merged away
    }


def test_a_guest_keeps_their_name_over_a_summer_and_their_season_on_registering(clock):
    cookie, passer_by = guest_phone("Pip").cookies[guest_keys.COOKIE].value, guest("Wren")
    User.objects.update(seen_at=clock.now)
    season = season_of(club := founded("Pip"))
    finished(club, 1, "Pip", "Ada")
    before = table_of(season)
    clock.advance(days=120)
    tasks.tidy()
    User.objects.validate_free(passer_by.username)
    with pytest.raises(ValidationError):
        User.objects.validate_free("Pip")
    (phone := Client()).cookies[guest_keys.COOKIE] = cookie  # Their login has long run out.
    assert phone.get(club.get_absolute_url()).context["is_member"]
    keep(phone)
    assert not whose(phone).is_guest and table_of(season) == before


def test_logging_in_brings_every_night_but_no_second_try_at_one():
    pip, club = guest("Pip"), founded("Bo", "Cy", "Pip")
    season = season_of(club)
    finished(club, 3, "Pip", "Ada", "Cy")
    both = finished(club, 2, "Pip", "Ada", "Cy", "Bo")
    both.rounds.create(number=1, ends_at=both.ended_at)
    table = both.rounds.get().real_tables.create(number=1)
    for entry in both.entries.all():
        entry.placings.create(round=table.round, real_table=table, table=1, position=entry.rank)
    before = points(season)
    season.champions.create(member=pip.memberships.get())

    moving.move(pip, user("Bo"))

    bo = user("Bo").memberships.get()
    assert sorted(bo.entries.values_list("rank", flat=True)) == [1, 4]
    assert [points(season)[name] for name in ("Ada", "Cy")] == [before["Ada"], before["Cy"]]
    assert season.champions.get().member == bo


@pytest.mark.parametrize(
    ("as_guest", "as_account", "merged"),
    [
        ("in", None, "in member"),
        ("in", "left member", "in member"),
        ("left", "in organiser", "in organiser"),
        ("in", "removed member", "removed member"),
        ("removed", None, "removed member"),
        ("removed", "in organiser", "removed member"),
        ("removed", "in owner", "in owner"),
    ],
)
def test_logging_in_keeps_a_role_and_sheds_no_removal(as_guest, as_account, merged):
    pip, club = guest("Pip"), Club.objects.create(name="Ours")
    joined(club, "Pip", status=as_guest)
    if as_account:
        joined(club, "Bo", **dict(zip(("status", "role"), as_account.split(), strict=True)))
    moving.move(pip, user("Bo"))
    assert list(club.members.values_list("user__username", "status", "role")) == [
        ("Bo", *merged.split())
    ]


def test_logging_in_during_a_members_night_plays_on_and_counts(clock):
    pip, club = guest("Pip"), founded("Bo", "Cy", "Pip")
    night, later = begun(club, "Ada", "Bo", "Cy", "Pip"), planned(club, "Pip")
    moving.move(pip, user("Abe"))
    entering.leave(later.id, user("Abe"))
    play_out(night, clock)
    counted = user("Abe").memberships.get().entries.order_by("pk")
    assert list(counted.values_list("tournament", "rank")) == [(night.id, 1), (later.id, None)]


@pytest.mark.parametrize(("status", "stays"), [("left", True), ("removed", False)])
def test_a_guests_entry_outlasts_the_accounts_leaving_but_not_its_removal(status, stays):
    pip, club = guest("Pip"), founded(joining="open")
    joined(club, "Bo", status=status)
    night = planned(club, "Pip")
    moving.move(pip, user("Bo"))
    assert night.entries.filter(user=user("Bo"), status="present").exists() == stays


def test_a_guest_can_look_up_the_members_that_a_club_lists_to_them():
    pip = guest("Pip")
    founded("Pip"), founded(owner="Bo", joining="open"), founded(owner="Cy")
    assert {each.username for each in profiles.known_to(pip)} == {"Pip", "Ada", "Bo"}


def test_whoever_has_gone_keeps_their_place_without_their_name():
    phone = guest_phone("Pip")
    season = season_of(club := founded("Bo", "Cy", "Dee", "Pip"))
    finished(club, 1, "Dee", "Bo", "Pip", "Ada")
    membership.remove(club.id, user("Dee").memberships.get().pk, user("Ada"))
    before = table_of(season)
    log_out(phone)
    for name in ("Bo", "Cy", "Dee"):
        deletion.delete_account(user(name))
    tasks.tidy()
    assert table_of(season) == [row.replace("Bo", "Former player") for row in before]
    assert [each.name for each in club.members.current()] == ["Ada"]
    assert club.members.count() == 4  # Nothing is left of Cy, who never played.


@pytest.mark.parametrize("go", [ban, lambda name: deletion.delete_account(user(name))])
def test_a_club_passes_to_the_longest_serving_organiser_who_can_hold_it(go, clock):
    club = founded("Bo", about="Ring me on 555")
    for name in ("Cy", "Dee", "Eli"):
        clock.advance(days=1)
        joined(club, name, role="organiser")
    sanction("Cy", "suspension")
    go("Ada")
    club.refresh_from_db()
    name = "" if go is ban else "Tuesday Goblins"
    assert (owner_of(club), club.name, club.about) == ("Dee", name, "")
    assert told(user("Dee")) == ["You are now the owner of your club"]
    go("Eli"), go("Dee")
    assert owner_of(club) == "Bo"


def test_a_suspended_owner_keeps_it_and_so_does_a_banned_one_with_no_heir():
    shared, alone = founded("Bo"), founded(owner="Cy")
    sanction("Ada", "suspension")
    departures.withdraw(user("Ada"))
    ban("Cy")
    tasks.tidy()
    assert (owner_of(shared), owner_of(alone)) == ("Ada", "Cy")


def test_a_club_of_guests_waits_for_one_to_register_and_an_empty_one_closes():
    phone = guest_phone("Pip")
    club, empty = founded("Pip"), founded()
    deletion.delete_account(user("Ada"))
    tasks.tidy()
    assert owner_of(club) is None and phone.get(club.get_absolute_url()).status_code == 200
    keep(phone)
    tasks.tidy()
    assert owner_of(club) == "Pip"
    assert list(Club.objects.exclude(closed_at=None)) == [empty]
