"""Reporting a club, and what moderators do about one."""

import json

import pytest

from games.clubs import founding, membership, roles
from games.models import AuditEntry, Club, Member, Report
from games.people import profiles
from tests.guests.phones import guest_phone
from tests.guests.steps import whose
from tests.moderation.cases import decide, logged, moderator, notices_of, page_of
from tests.moderation.test_reach import run
from tests.people.test_download import download
from tests.seasons.ranks import finished, season_of
from tests.tables import guest, refusal, user

from .founding import founded, joined

pytestmark = pytest.mark.usefixtures("db", "clock")


def tie(name):
    return user(name).memberships.get()


def test_searching_the_admin_does_not_multiply_a_clubs_size(mod):
    founded("Bo", "Cy")
    (found,) = mod.get("/admin/games/club/?q=Goblins").context["cl"].result_list
    assert found.size == 3


def test_a_stranger_reports_a_private_club_and_never_learns_who_owns_it(mod):
    club, pip = founded(owner="Zelpha", about="Rude words"), guest_phone("Pip")
    season_of(club, name="A rude season")
    address = f"/clubs/{club.id}/report/"
    seen = [pip.get(club.get_absolute_url()).text, pip.get(address).text]
    assert address in seen[0]
    seen += [pip.post(address, {"category": "name"}, follow=True).text for _tap in range(2)]
    founding.edit(club.id, user("Zelpha"), name="Lambs", about="")
    case = mod.get(page_of(report := Report.objects.get())).text
    assert all(words in case for words in ("Tuesday Goblins", "Rude words", "A rude season"))
    assert "leave out this reporter" in run(mod, "remove_name", club, "Pip says so")
    decide(mod, report, "warn")
    assert notices_of("Zelpha")[0][0] == "warn"
    seen += [pip.get("/standing/").text, download(pip)]
    assert not any(secret in page for page in seen for secret in ("Zelpha", "Rude words"))
    assert json.loads(seen[-1])["reports_made"][0]["club_id"] == club.id
    assert not profiles.known_to(whose(pip)).contains(user("Zelpha"))


def test_its_words_are_removed_once_for_a_reason_and_cannot_be_put_back(mod, ada):
    season = season_of(club := founded(about="Rude words"), name="Rude season")
    assert "Give a reason." in run(mod, "remove_name", club, "")
    for action, row in (("remove_name", club), ("remove_about", club), ("remove_title", season)):
        assert "Done" in run(mod, action, row) and "nothing to change" in run(mod, action, row)
    assert [(each.name, each.about, each.seasons.get().name) for each in Club.objects.all()] == [
        ("", "", "")
    ]
    assert notices_of("Ada") == [(action, "Spam") for action in logged()] and len(logged()) == 3
    assert AuditEntry.objects.first().detail == f"{club.id} Tuesday Goblins"
    again = {"name": "Tuesday Goblins", "about": "Rude words", "joining": "code"}
    assert len(ada.post(f"/clubs/{club.id}/settings/", again).context["form"].errors) == 2
    again = {"name": "Rude season", "first_day": season.first_day, "last_day": season.last_day}
    page = ada.post(f"{season.get_absolute_url()}edit/", again | {"best": 3})
    assert "name" in page.context["form"].errors


def test_a_moderators_removal_is_theirs_to_undo(mod, ada):
    club = founded("Bo")
    assert "Hand the club on" in run(mod, "remove_member", tie("Ada"))
    run(mod, "remove_member", tie("Bo"))
    assert refusal(membership.let_back, club.id, tie("Bo").pk, user("Ada")) == "expelled"
    assert "let_back" not in ada.get(f"/clubs/{club.id}/members/{tie('Bo').pk}/").text
    run(mod, "restore_member", tie("Bo"))
    assert membership.join(club.id, user("Bo"), club.code).is_in
    assert notices_of("Bo") == [("remove_member", "Spam"), ("restore_member", "Spam")]


def test_a_club_is_found_handed_on_and_closed_and_a_typed_name_erased(mod):
    club = founded("Bo", guest("Pip").username)
    founded(owner="Cy", name="Others")
    typed = club.members.create(typed_name="Rude")
    found = mod.get("/admin/games/club/", {"q": "bo"}).context["cl"].result_list
    assert [(each, each.size) for each in found] == [(club, 3)]
    assert mod.get("/admin/games/member/", {"q": club.id}).context["cl"].result_count == 4
    for heir in ("Pip", "Bo"):
        run(mod, "hand_on_club", tie(heir))
    assert (tie("Ada").role, tie("Bo").role) == ("member", "owner")
    run(mod, "close_club", club), run(mod, "erase_name", typed)
    assert Club.objects.active().get().name == "Others" and not Member.objects.filter(
        typed_name="Rude"
    )
    assert logged() == ["hand_on_club", "close_club", "erase_name"]
    assert notices_of("Ada") + notices_of("Bo") == [
        ("hand_on_club", "Spam"),
        ("close_club", "Spam"),
    ]


@pytest.mark.parametrize("name", ["Warden", "Keeper"])
def test_a_club_that_staff_play_in_is_left_to_a_superuser(mod, staff, name):
    club = founded("Bo")
    finished(club, 1, "Bo", name)  # as a visitor
    for action, row in (
        ("close_club", club),
        ("remove_member", tie("Bo")),
        ("hand_on_club", tie("Bo")),
    ):
        assert "only a superuser" in run(mod, action, row)
    assert "only a superuser" in run(mod, "remove_name", founded(owner=name))
    assert logged() == []
    run(mod, "remove_name", club), run(staff, "close_club", club)
    assert logged() == ["remove_name", "close_club"]


def test_what_organisers_do_to_people_is_in_the_audit_log():
    club, ada = founded("Bo"), user("Ada")
    heir = joined(club, moderator().username)
    for _tap in range(2):
        membership.remove(club.id, tie("Bo").pk, ada)
    membership.let_back(club.id, tie("Bo").pk, ada)
    roles.hand_on(club.id, heir.pk, ada)
    for _tap in range(2):
        founding.close(club.id, heir.user)
    assert list(AuditEntry.objects.values_list("action", "moderator_name", "player_name")) == [
        ("remove_member", "Ada", "Bo"),
        ("restore_member", "Ada", "Bo"),
        ("hand_on_club", "Ada", "Warden"),
        ("close_club", "Warden", ""),
    ]
