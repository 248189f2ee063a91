"""A club's door, what its pages show to whom, and the site's front page."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Block, User
from games.clubs import founding, membership
from games.models import Club, Entry, Member
from games.people import online
from games.rooms import one_press, waiting
from games.tournaments import removing, terms
from tests.accounts.steps import device_of, log_in
from tests.clubs.founding import founded
from tests.clubs.nights import planned
from tests.guests.steps import take_seat, whose
from tests.moderation.tabs import Tab
from tests.tables import owner_chooses, sanction, user
from tests.tournaments.test_calls import leads_to

pytestmark = pytest.mark.django_db


def knock(client, club, path=None, **typed):
    """Scan the poster, and press the one button."""
    page = client.get(path or club.door_path, follow=True).context
    shown = {"code": page["code"], "username": "Pip"}
    if page["terms_mark"]:
        shown |= {"night": page["tonight"].id, "terms": page["terms_mark"]}
    return client.post(f"/clubs/{club.id}/door/", shown | typed, follow=True)


def test_the_poster_leads_to_the_club_and_on_the_night_checks_a_newcomer_in(client, clock):
    club = founded()
    night = planned(club, starts_at=clock.now + timedelta(days=1))
    early = Client()
    assert knock(early, club, username="Quin").request["PATH_INFO"] == club.get_absolute_url()
    assert not night.entries.exists()
    clock.now = night.starts_at - timedelta(minutes=10)
    assert knock(client, club).request["PATH_INFO"] == night.get_absolute_url()
    entry = night.entries.get()
    assert (entry.name, entry.status, entry.member.is_in) == ("Pip", Entry.Status.PRESENT, True)
    founding.renew_code(club.id, user("Ada"))
    assert early.get(club.door_path).url == night.get_absolute_url()
    assert "not this club’s code" in knock(Client(), club, username="Rex", code=club.code).text
    assert not User.objects.named("Rex").exists()


def test_whoever_scans_earlier_in_the_day_is_entered_and_then_called_to_check_in(client, clock):
    club = founded()
    night = planned(club, starts_at=clock.now + timedelta(hours=2))
    assert "Join and enter" in client.get(club.door_path).text
    assert knock(client, club).request["PATH_INFO"] == night.get_absolute_url()
    assert night.entries.get().status == Entry.Status.EXPECTED
    poll = f"/clubs/{club.id}/now/?shown={client.get(club.get_absolute_url()).context['shown']}"
    assert leads_to(client, "/solo/") == []
    clock.now = night.starts_at - timedelta(minutes=30)
    assert leads_to(client, "/solo/") == [night.get_absolute_url()]
    assert f'id="check-in-{night.id}"' in client.get(poll).text
    client.post(f"/clubs/{club.id}/nights/{night.id}/answer/", {"coming": ""})
    assert night.entries.get().status == Entry.Status.PRESENT
    assert leads_to(client, "/solo/") == []


def test_its_code_works_wherever_codes_are_typed_and_cannot_be_guessed_for_ever():
    club, bo = founded(code="CUB234"), device_of(user("Bo"))
    assert bo.get("/join/cub-234/").url == club.door_path
    for typed in ("cub 234", f"https://village.example{club.door_path}&from=chat"):
        assert bo.post("/join/", {"code": typed}).url == club.door_path
    for _ in range(20):
        bo.get(f"/clubs/{club.id}/door/?code=ABC234")
    knock(bo, club, code=club.code)
    assert not Club.objects.joined_by(user("Bo")).exists()


def test_logging_out_shakes_off_neither_a_removal_nor_a_block(client):
    club, other = founded("Bo"), founded(owner="Cy")
    log_in(client, "Bo"), client.post("/accounts/logout/")
    membership.remove(club.id, club.members.get(user=user("Bo")).pk, user("Ada"))
    Block.objects.create(blocker=user("Cy"), blocked=user("Bo"))
    assert "You were removed" in knock(client, club).text
    table = one_press.with_friends(user("Ada"), club)
    waiting.change_options(table.id, user("Ada"), {"members_only": False})
    assert "You were removed" in take_seat(client, table).text
    assert knock(client, other).status_code == 404
    assert not Member.objects.filter(user__is_guest=True).exists()


def test_a_new_guest_is_held_to_a_nights_removal_but_not_to_their_old_name_being_tidied(client):
    club = founded("Bo")
    log_in(client, "Bo"), client.post("/accounts/logout/")
    knock(client, club)
    first, second = planned(club, "Bo"), planned(club)
    removing.remove(first.id, first.entries.get().pk)
    membership.remove(club.id, club.members.get(user=user("Bo")).pk, user("Ada"))
    for night in (first, second):
        client.post(f"/clubs/{club.id}/nights/{night.id}/answer/", {"coming": terms.mark(night)})
    assert list(whose(client).entries.order_by("pk").values_list("status", flat=True)) == [
        Entry.Status.REMOVED,
        Entry.Status.PRESENT,
    ]


@pytest.mark.parametrize("rule", ["code", "request"])
def test_a_private_club_shows_a_stranger_only_its_name_even_once_closed(rule):
    club = founded("Bodkin", owner="Adaline", joining=rule, about="Upstairs", code="CUB234")
    planned(club, title="Grudge night")
    owner_chooses(front_club=club.id)
    online.mark(user("Bodkin"))
    stranger, home = device_of(user("Eli")), club.get_absolute_url()
    paths = [home + each for each in ("", "now/", "door/", "door/?code=ABC234", "members/")]
    for _ in range(2):
        for client in (Client(), stranger):
            assert "Tuesday Goblins" in client.get(home).text
            for path in (*paths, f"{home}poster/", "/clubs/?q=Tuesday"):
                text = client.get(path, follow=True).text
                secrets = ("Bodkin", "Adaline", "Upstairs", "Grudge", "CUB234", "CUB-234")
                assert [each for each in secrets if each in text] == [], path
        founding.close(club.id, user("Adaline"))
    assert "This club has closed" in knock(stranger, club, code=club.code).text


def test_a_silenced_owners_words_are_hidden_everywhere():
    club = founded("Bo", name="Rude name", about="Rude words", joining="open")
    sanction("Ada", "mute")
    home = club.get_absolute_url()
    for client in (device_of(user("Bo")), device_of(user("Cy"))):
        for path in ("/", "/together/", "/clubs/", home, f"{home}poster/", club.door_path):
            assert "Rude" not in client.get(path, follow=True).text


def test_an_old_tab_does_not_open_a_club_that_was_made_private_since():
    club = founded(joining="open")
    old = {"name": "Elves", "joining": "open", "initial-joining": "open"}
    ada, page = device_of(user("Ada")), f"/clubs/{club.id}/settings/"
    assert 'name="initial-joining" value="open"' in ada.get(page).text
    ada.post(page, old | {"joining": "code"}), ada.post(page, old)
    assert Club.objects.values_list("name", "joining").get() == ("Elves", "code")


def test_who_is_here_leaves_out_the_blocked_and_is_sent_only_when_it_changes(clock):
    club, bo = founded("Bo", "Cy", "Dee"), device_of(user("Bo"))
    Block.objects.create(blocker=user("Dee"), blocked=user("Bo"))
    for name in ("Cy", "Dee", "Eli"):
        online.mark(user(name))
    page = bo.get(club.get_absolute_url()).context
    assert [each.username for each in page["here"]] == ["Bo", "Cy"]
    poll = f"/clubs/{club.id}/now/?shown={page['shown']}"
    assert bo.get(poll).status_code == 204
    clock.now += online.LASTS
    assert [each.username for each in bo.get(poll).context["here"]] == ["Bo"]


def test_its_pages_take_no_more_queries_for_500_members(clock):
    club, ada = founded("Bo"), device_of(user("Ada"))
    paths = [f"/clubs/{club.id}/{each}" for each in ("", "now/", "members/")] + ["/clubs/"]

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert all(ada.get(path).status_code == 200 for path in paths)
        return len(made)

    queries()  # which marks her as online
    few = queries()
    names = (f"goblin {n}" for n in range(500))
    people = User.objects.bulk_create(
        User(username=name, folded_name=name, seen_at=clock.now) for name in names
    )
    Member.objects.bulk_create(Member(club=club, user=each, status="in") for each in people)
    assert queries() == few
    found = ada.get(f"/clubs/{club.id}/members/?q=GOBLIN 49").context["page"]
    assert len(found) == 11


def test_the_sites_address_leads_to_its_front_club_and_its_own_links_to_the_lobby(client):
    club, bo = founded(), device_of(user("Bo"))
    owner = device_of(user("Root", is_staff=True, is_superuser=True))
    assert Tab(owner, "/admin/accounts/sitesettings/1/change/").save(front_club=club.id) == set()
    for each in (client, bo):
        assert each.get("/?utm_source=chat").url == club.get_absolute_url()
        assert 'href="/lobby/"' in each.get("/", follow=True).text
        assert each.get("/lobby/").status_code == 200
    founding.close(club.id, user("Ada"))
    assert client.get("/").status_code == 200
