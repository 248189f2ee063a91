import re

import pytest
from django.test import Client
from limits import parse_many

from games.models import Match
from games.rates.counting import Rate
from games.rooms import waiting
from tests.tables import PASSWORD, open_table, owner_chooses, start_table, user


@pytest.fixture
def match(db, clock):
    return open_table(1, seat_count=8, visibility=Match.Visibility.PRIVATE, code="ABC234")


def names():
    return Match.objects.get().names


def link_on(page):
    return re.search(r'id="address" readonly value="([^"]+)"', page.text)[1]


def test_the_room_offers_a_link_a_code_and_a_qr_code_to_its_players_only(match, ada, browser_of):
    page = ada.get(f"/tables/{match.id}/")
    assert link_on(page) == "http://testserver/join/ABC234/"
    assert "ABC-234" in page.text and 'class="segno"' in page.text
    public = open_table(code="DEF567")
    assert not re.search("DEF-?567", browser_of("Cy").get(f"/tables/{public.id}/").text)


def test_the_link_names_an_address_that_friends_can_reach(match, ada, settings):
    def link(host):
        return link_on(ada.get(f"/tables/{match.id}/", headers={"host": host}))

    settings.ALLOWED_HOSTS, settings.NETWORK_ADDRESS = ["*"], "192.0.2.7"
    assert link("127.0.0.1:8000") == "http://192.0.2.7:8000/join/ABC234/"
    assert link("den.example:8000") == "http://den.example:8000/join/ABC234/"
    settings.SITE_URL = "https://village.example"
    assert link("127.0.0.1:8000") == "https://village.example/join/ABC234/"


@pytest.mark.parametrize("door", ["signup", "login"])
def test_an_invitation_survives_signing_up_or_logging_in(match, client, door):
    if door == "login":
        user("Bo")
    owner_chooses(guests=False)
    assert 'name="next" value="/join/ABC234/"' in client.get("/join/abc-234/").text
    typed = {"username": "Bo", "password1": PASSWORD, "login": "bo", "password": PASSWORD}
    page = client.post(f"/accounts/{door}/", typed | {"next": "/join/abc-234/"}, follow=True)
    assert page.request["PATH_INFO"] == f"/tables/{match.id}/" and names() == ["Ada", "Bo"]


def test_a_link_alone_seats_nobody_who_was_logged_in_already(match, browser_of):
    page = browser_of("Bo").get("/join/ABC234/", follow=True)
    assert 'id="join"' in page.text and names() == ["Ada"]


def test_a_typed_code_seats_and_a_wrong_one_is_kept_for_mending(match, browser_of):
    bo = browser_of("Bo")
    page = bo.post("/join/", {"code": "<abc 235>"}).text
    assert (
        "No open table, tournament or club has that code." in page
        and 'value="&lt;abc 235&gt;"' in page
    )
    assert bo.post("/join/", {"code": "abc 234"}).url == f"/tables/{match.id}/"
    assert names() == ["Ada", "Bo"]


def test_a_latecomer_watches_unless_the_host_bars_it(browser_of):
    match, cy = start_table(visibility=Match.Visibility.PRIVATE).match, browser_of("Cy")
    assert "You are watching" in cy.get(f"/join/{match.code}/", follow=True).text
    waiting.allow_spectators(match.id, match.host, False)
    assert "closed to spectators" in cy.get(f"/join/{match.code}/", follow=True).text


def test_a_kicked_player_is_told_so(match, browser_of):
    bo = browser_of("Bo")
    bo.post("/join/", {"code": "ABC234"})
    waiting.kick(match.id, match.host, user("Bo").pk)
    code = Match.objects.get().code
    assert "The host has removed you" in bo.get(f"/join/{code}/", follow=True).text


def test_a_guesser_is_stopped_even_on_a_right_code_and_a_neighbour_is_not(match, browser_of):
    bo = browser_of("Bo")
    assert {bo.get("/join/ZZZZZZ/").status_code for _ in range(20)} == {404}
    assert bo.get("/join/ABC234/").status_code == 429
    assert "done that a lot" in bo.post("/join/", {"code": "ABC234"}).text and names() == ["Ada"]
    assert browser_of("Cy").get("/join/ABC234/").status_code == 302


def test_guessing_without_an_account_is_counted_by_address(match, client):
    assert all(Rate.WRONG_CODES_BY_ADDRESS.spend("127.0.0.1") for _ in range(198))
    assert {client.get("/join/ZZZZZZ/").status_code for _ in range(2)} == {404}
    assert client.get("/join/ABC234/").status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.9").get("/join/ABC234/").status_code == 200


@pytest.mark.parametrize(
    ("guesser", "same_home", "neighbour"),
    [
        ("2001:db8::{n:x}", "2001:db8::ffff:1", "2001:db8:0:1::1"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
    ],
)
def test_an_ipv6_network_counts_as_one_address(
    match, client, monkeypatch, guesser, same_home, neighbour
):
    monkeypatch.setattr(Rate.WRONG_CODES_BY_ADDRESS, "limits", parse_many("3/10 minutes"))
    for n in range(3):
        client.post("/join/", {"code": "ZZZZZZ"}, REMOTE_ADDR=guesser.format(n=n))
    answers = [client.get("/join/ABC234/", REMOTE_ADDR=who) for who in (same_home, neighbour)]
    assert [answer.status_code for answer in answers] == [429, 200]


def test_inviting_by_name_answers_in_place(match, ada):
    def invite(name):
        return ada.post(
            f"/tables/{match.id}/invite/", {"name": name}, headers={"hx-request": "true"}
        )

    user("<i>Bo")
    sent, refused = invite("<I>bo"), invite("Nobody")
    assert "Invited: &lt;i&gt;Bo" in sent.text and sent["HX-Trigger"] == "taken"
    assert "errorlist" in refused.text and "HX-Trigger" not in refused
