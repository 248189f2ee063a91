import pytest
from django.test import Client

from accounts.models import User
from accounts.resets import reset_link
from games import tasks
from games.engine import commands as c
from games.matches.settlement import settle
from tests.accounts.steps import admitted, choose_password, errors, sign_up
from tests.guests.steps import keep, press_play, socket_user, whose
from tests.tables import PASSWORD, owner_chooses, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_password_in_mid_match_keeps_the_user_the_seat_and_the_open_table(playing):
    table, pip = playing
    before, session = whose(pip), pip.session.session_key
    keep(pip, "Pippin", email="Pip@Village.example")
    after = table.user(1)
    assert (after.pk, after.username, after.is_guest) == (before.pk, "Pippin", False)
    assert after.emailaddress_set.get().email == after.email == "pip@village.example"
    assert socket_user(session) == whose(pip) == after
    assert admitted("pippin") == "Pippin"
    assert pip.get("/friends/").status_code == 200


def test_the_offer_comes_when_the_match_is_over(playing, ada):
    table, pip = playing
    assert 'id="keep"' not in pip.get(f"/tables/{table.id}/").text
    settle(table.play(0, c.Resign()).id)
    assert 'id="keep"' in pip.get(f"/tables/{table.id}/").text
    assert "offer-to-keep" in pip.get(f"/matches/{table.id}/").text
    assert 'id="keep"' not in ada.get(f"/tables/{table.id}/").text


def test_a_mistake_loses_nothing_and_a_second_tap_changes_nothing(playing):
    _, pip = playing
    assert errors(keep(pip, "ada", password1="short")) == {"username", "password1"}
    assert "robot" in keep(pip, homepage="x").text
    assert whose(pip).is_guest
    keep(pip), keep(pip, "Other", password1="another long phrase")
    assert admitted("Pip") == "Pip"


def test_a_sign_up_form_from_before_keeps_the_guest_too(playing):
    _, pip = playing
    answer = sign_up(pip, "Pippin")
    assert (answer.status_code, answer.url) == (307, "/accounts/keep/")


def test_keeping_follows_the_policy_on_sign_ups(playing):
    _, pip = playing
    owner_chooses(sign_ups="closed")
    assert "not taking new accounts" in keep(pip).text
    assert "Choose a password" not in pip.get("/").text
    owner_chooses(sign_ups="code", sign_up_code="Orcs")
    assert errors(keep(pip)) == {"sign_up_code"}
    keep(pip, sign_up_code="orcs")
    assert not whose(pip).is_guest


def test_the_owners_reset_link_registers_a_guest(playing):
    choose_password(Client(), reset_link(None, whose(playing[1])), PASSWORD)
    assert not user("Pip").is_guest


def test_a_guest_deletes_their_account_with_no_password(playing):
    table, pip = playing
    pip.post("/accounts/delete/")
    assert table.match.names == ["Ada", "Former player"]


def test_idle_guests_are_cleared_and_others_histories_stay_whole(playing, clock, ada):
    table, _ = playing
    settle(table.play(1, c.Resign()).id)
    press_play(returning := Client())
    press_play(registering := Client())
    keep(registering, "Quin")
    clock.advance(days=364)
    returning.get("/matches/")
    tasks.tidy()
    assert User.objects.named("Pip")
    clock.advance(days=1, seconds=1)
    tasks.tidy()
    assert set(User.objects.all()) == {user("Ada"), whose(returning), whose(registering)}
    assert [(seat.name, seat.place) for seat in table.match.seats.all()] == [
        ("Ada", 1),
        ("Former player", 2),
    ]
    assert ada.get(f"/matches/{table.id}/replay/").status_code == 200
