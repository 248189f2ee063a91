"""The site's real limits: they stop a flood, and never eight friends behind one address."""

import pytest
from django.test import Client

from accounts import mail
from tests.accounts.steps import (
    ADDRESS,
    admitted,
    ask_for_reset,
    choose_password,
    confirmed_user,
    device_of,
    give_address,
    log_in,
    sign_up,
    who,
)
from tests.tables import user

pytestmark = pytest.mark.django_db

FRIENDS = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
LOCKED = "Too many wrong passwords"


@pytest.fixture(autouse=True)
def _one_instant(monkeypatch):
    """However slow the machine, every attempt falls in one window."""
    monkeypatch.setattr("time.time", lambda: 1_900_000_000.0)


def elsewhere():
    return Client(REMOTE_ADDR="192.0.2.7")


def test_eight_clumsy_friends_all_get_in_within_one_minute(inbox):
    for name in FRIENDS:
        phone, email = Client(), f"{name}@village.example"
        for _ in range(5):
            assert sign_up(phone, name, password1="orc").status_code == 200
        sign_up(phone, name, email=email)
        phone.post(inbox.link())
        phone.post("/accounts/logout/")
        for _ in range(9):
            assert LOCKED not in log_in(phone, name, "a guess").text
        assert admitted(name) == name
    for name in FRIENDS:
        for _ in range(5):
            assert "Look in your mail" in ask_for_reset(phone, f"{name}@village.example").text
        choose_password(phone := Client(), inbox.link())
        assert who(phone) == name


def test_sign_ups_from_one_address_are_limited(client, later):
    assert {sign_up(client, "").status_code for _ in range(60)} == {200}
    refused = sign_up(Client(headers={"X-Forwarded-For": "192.0.2.9"}))
    assert refused.status_code == 429 and "Too many attempts" in refused.text
    assert sign_up(elsewhere(), "Bo").status_code == 302
    later(seconds=61)
    assert sign_up(client).status_code == 302


def test_logins_from_one_address_are_limited(client):
    assert {log_in(client, "").status_code for _ in range(100)} == {200}
    refused = log_in(client)
    assert refused.status_code == 429 and "Too many attempts" in refused.text


def test_guesses_at_many_names_from_one_address_are_limited(client):
    user("Ada")
    assert not any(LOCKED in log_in(client, f"Player {n}").text for n in range(80))
    assert LOCKED in log_in(client).text
    log_in(other := elsewhere(), "Ada")
    assert who(other) == "Ada"


def test_guesses_at_one_name_are_limited_from_any_address_or_host_for_five_minutes(later):
    user("Ada")
    for n in range(10):
        log_in(
            Client(REMOTE_ADDR=f"192.0.2.{n}", headers={"Host": f"{n}.localhost"}), password="no"
        )
    assert LOCKED in log_in(Client()).text
    later(minutes=5, seconds=1)
    assert admitted("Ada")


def test_a_crowd_does_not_push_a_count_out_of_the_cache(client):
    user("Ada")
    for _ in range(10):
        log_in(client, password="a guess")
    for n in range(120):
        log_in(Client(REMOTE_ADDR=f"192.0.2.{n}"), f"Player {n}")
    assert LOCKED in log_in(client).text


def test_a_borrowed_phone_gives_no_more_guesses():
    phone = device_of(user("Ada"))
    phone.get("/")
    for _ in range(5):
        give_address(phone, ADDRESS, "a guess")
        phone.post("/accounts/password/", {"oldpassword": "a guess", "password1": "a new phrase"})
    assert LOCKED in give_address(phone, ADDRESS).text


def test_resets_cannot_flood_one_mailbox(inbox, later):
    confirmed_user()
    for n in range(5):
        ask_for_reset(Client(REMOTE_ADDR=f"192.0.2.{n}"))
    assert str(mail.TOO_MANY) in ask_for_reset(Client(), ADDRESS.upper()).text and len(inbox) == 5
    later(minutes=15, seconds=1)
    ask_for_reset(Client())
    assert len(inbox) == 6


def test_resets_from_one_address_are_limited(client, inbox):
    for n in range(61):
        page = ask_for_reset(client, f"{n}@village.example")
    assert str(mail.TOO_MANY) in page.text and len(inbox) == 60


def test_confirmations_cannot_flood_one_mailbox(inbox):
    for n in range(12):
        assert sign_up(Client(), f"Player {n}", email=ADDRESS).status_code == 302
    assert len(inbox) == 10


def test_one_player_cannot_write_to_many_mailboxes(inbox, later):
    ada = device_of(user("Ada"))
    for n in range(11):
        later(seconds=10)
        page = give_address(ada, f"{n}@village.example")
    assert str(mail.TOO_MANY) in page.text and len(inbox) == 10
