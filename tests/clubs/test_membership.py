"""Who comes into a club, who runs it, and its limits."""

from datetime import timedelta
from functools import partial

import pytest

from accounts.models import Block
from games import codes
from games.clubs import founding, membership, roles
from games.models import Club, Member
from games.people import tokens
from games.rooms.admissions import unused_code
from tests.clubs.founding import founded
from tests.stack.test_races import at_once
from tests.tables import guest, open_table, owner_chooses, refusal, sanction, user
from tests.tournaments.weeks import told

pytestmark = pytest.mark.django_db


def tie(club, name):
    return club.members.get(user=user(name))


def test_a_double_tap_makes_one_club_and_only_a_player_in_good_standing_makes_any(clock):
    first, second = (founding.found(user("Ada"), Club(name="Orcs")) for _ in range(2))
    assert first == second and tie(first, "Ada").owns
    clock.now += timedelta(minutes=2)
    assert founding.found(user("Ada"), Club(name="Orcs")) != first
    sanction("Bo", "mute")
    for who in (user("Bo"), guest(), user("Hal", is_program=True)):
        assert refusal(founding.found, who, Club(name="Elves")) == "cannot_own_club"


def test_no_table_and_club_share_a_code(monkeypatch):
    taken = [founded().code, open_table().code]
    monkeypatch.setattr(codes, "new_code", iter([*taken, "FREE22"]).__next__)
    assert unused_code() == "FREE22"


def test_organisers_hear_of_a_request_and_whoever_asked_hears_the_answer():
    club = founded("Bo", joining="request")
    bo, cy, dee = user("Bo"), user("Cy"), user("Dee")
    asked = [membership.join(club.id, each, club.code).pk for each in (cy, dee, cy)]
    assert (told(user("Ada")), told(bo)) == (["Someone asks to join your club"], [])
    assert refusal(membership.approve, club.id, asked[0], bo) == "not_yours_to_do"
    membership.approve(club.id, asked[0], user("Ada"))
    membership.decline(club.id, asked[1], user("Ada"))
    membership.approve(club.id, asked[1], user("Ada"))  # from a page that is out of date
    assert (told(cy), told(user("Ada"))) == (["You were let into a club"], [])
    assert told(dee) == ["Your request to join a club was declined"]
    assert (tie(club, "Cy").is_in, tie(club, "Dee").is_in) == (True, False)


def test_a_block_with_the_owner_shuts_out_only_newcomers():
    club = founded("Bo", joining="request")
    asked = membership.join(club.id, user("Cy"))
    for name in ("Bo", "Cy", "Dee"):
        Block.objects.create(blocker=user(name), blocked=user("Ada"))
    membership.approve(club.id, asked.pk, user("Ada"))
    assert refusal(membership.join, club.id, user("Dee"))
    sees = [Club.objects.open_to(user(name)).exists() for name in ("Bo", "Cy", "Dee", "Eli")]
    assert sees == [True, False, False, True]


def test_a_removal_outlasts_leaving_and_holds_until_an_organiser_undoes_it():
    club, bo = founded("Bo", joining="open"), user("Bo")
    membership.remove(club.id, tie(club, "Bo").pk, user("Ada"))
    membership.leave(club.id, bo)
    assert refusal(membership.join, club.id, bo) == "removed_from_club"
    assert told(bo) == ["You were removed from a club"]
    membership.let_back(club.id, tie(club, "Bo").pk, user("Ada"))
    assert tie(club, "Bo").is_in and told(bo) == ["You were let into a club"]


def test_programs_never_join_and_guests_only_where_the_site_allows_them():
    club = founded(joining="open")
    assert refusal(membership.join, club.id, user("Hal", is_program=True)) == "no_programs"
    assert membership.join(club.id, guest("Pip")).is_in
    owner_chooses(guests=False)
    assert refusal(membership.join, club.id, guest("Quin")) == "no_guests"


def test_each_role_has_its_own_powers_and_no_more():
    guest("Pip")
    club, ada, bo = founded("Bo", "Cy", "Pip"), user("Ada"), user("Bo")
    pk = {name: tie(club, name).pk for name in ("Ada", "Bo", "Cy", "Pip")}
    roles.appoint(club.id, pk["Bo"], ada), roles.appoint(club.id, pk["Cy"], ada)
    for action in (roles.appoint, roles.hand_on):
        assert refusal(action, club.id, pk["Pip"], ada) == "cannot_hold_role"
    for action in (roles.stand_down, roles.hand_on, membership.remove):
        assert refusal(action, club.id, pk["Cy"], bo) == "not_yours_to_do"
    assert refusal(membership.remove, club.id, pk["Ada"], bo) == "not_yours_to_do"
    assert refusal(founding.edit, club.id, bo, joining="open") == "not_yours_to_do"
    assert refusal(tokens.issue, bo, "Mine", "play") == "runs_a_club"
    assert refusal(membership.leave, club.id, ada) == "owner_stays"
    roles.hand_on(club.id, pk["Bo"], ada), roles.hand_on(club.id, pk["Bo"], ada)
    assert [tie(club, name).role for name in ("Ada", "Bo")] == ["organiser", "owner"]
    membership.leave(club.id, ada), membership.join(club.id, ada, club.code)
    assert not tie(club, "Ada").runs


def test_each_limit_holds(monkeypatch):
    club, ada = founded("Bo", "Cy", joining="request"), user("Ada")
    for name in ("MAX_REQUESTS", "MAX_CLUBS_JOINED"):
        monkeypatch.setattr(membership, name, 1)
    asked = membership.join(club.id, user("Dee"))
    assert refusal(membership.join, club.id, user("Eli")) == "too_many_asking"
    other = founded(owner="Cy", joining="open")
    assert refusal(membership.join, other.id, user("Dee")) == "too_many_clubs"
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    assert refusal(membership.approve, club.id, asked.pk, ada) == "club_full"
    for name in ("MAX_ORGANISERS", "MAX_CLUBS_OWNED"):
        monkeypatch.setattr(roles, name, 1)
    assert refusal(founding.found, ada, Club(name="More")) == "too_many_owned"
    assert refusal(roles.hand_on, club.id, tie(club, "Cy").pk, ada) == "too_many_owned"
    roles.appoint(club.id, tie(club, "Bo").pk, ada)
    assert refusal(roles.appoint, club.id, tie(club, "Cy").pk, ada) == "too_many_organisers"


@pytest.mark.stack
@pytest.mark.django_db(transaction=True)
def test_calls_at_once_make_one_club_one_owner_and_no_member_too_many(monkeypatch):
    ada = user("Ada")
    taps = (partial(founding.found, ada, Club(name="Orcs", joining="open")) for _ in range(2))
    [club] = set(at_once(Club, *taps))

    heirs = [membership.join(club.id, user(name)).pk for name in ("Bo", "Cy")]
    handed = at_once(Member, *(partial(roles.hand_on, club.id, pk, ada) for pk in heirs))
    assert set(handed) == {None, "not_yours_to_do"} and club.members.running().count() == 2

    monkeypatch.setattr(membership, "MAX_MEMBERS", 4)
    joins = (partial(membership.join, club.id, user(name)) for name in ("Dee", "Eli"))
    assert "club_full" in at_once(Member, *joins) and club.members.current().count() == 4
