"""Giving, confirming, changing and removing an email address."""

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts import emails
from accounts.models import User
from tests.accounts.steps import (
    ADDRESS,
    admitted,
    confirmed_user,
    device_of,
    errors,
    give_address,
    log_in,
    sign_up,
)
from tests.tables import PASSWORD, user

pytestmark = pytest.mark.django_db

NEW = "new@village.example"


def test_a_link_confirms_once_and_only_at_a_press(client, inbox):
    sign_up(client, email=ADDRESS)
    assert f"open the link that we sent to {ADDRESS}" in client.get("/").text
    assert "not confirmed" in client.get("/accounts/settings/").text
    assert "Yes, it is mine" in client.get(inbox.link()).text and not emails.owner(ADDRESS)
    assert "Your address is confirmed" in client.post(inbox.link(), follow=True).text
    assert emails.owner(ADDRESS) == user("Ada") and len(inbox) == 1
    assert "not confirmed" not in client.get("/accounts/settings/").text
    assert "no longer works" in client.post(inbox.link()).text


def test_a_link_opened_in_another_browser_says_why_to_log_in_and_comes_back(client, inbox):
    sign_up(Client(), email=ADDRESS)
    page = client.get(inbox.link(), follow=True)
    assert "Log in to confirm your address" in page.text
    assert "Yes, it is mine" in log_in(client, next=page.context["redirect_field_value"]).text


def test_a_link_lasts_three_days(client, inbox, later):
    sign_up(client, email=ADDRESS)
    later(hours=71)
    assert "Yes, it is mine" in client.get(inbox.link()).text
    later(hours=2)
    assert "no longer works" in client.post(inbox.link()).text
    client.post("/accounts/email/", {"action": "resend"})
    client.post(inbox.link())
    assert emails.owner(ADDRESS)


def test_a_link_cut_short_or_for_an_address_since_replaced_confirms_nothing(client, inbox):
    sign_up(client, email=ADDRESS)
    first = inbox.link()
    assert "no longer works" in client.post(first[:-5] + "/").text
    give_address(client, NEW)
    assert "no longer works" in client.post(first).text
    assert not EmailAddress.objects.filter(verified=True)


def test_a_squatter_neither_keeps_an_address_nor_gets_it_confirmed(client, inbox):
    sign_up(squatter := Client(), "Bo", email=ADDRESS)
    squatters_link = inbox.link()
    sign_up(client, email=ADDRESS)
    assert "for another account" in client.post(squatters_link).text and not emails.owner(ADDRESS)
    client.post(inbox.link())
    assert "Another account has confirmed" in squatter.post(squatters_link).text
    assert emails.owner(ADDRESS) == user("Ada")


def test_losing_a_race_to_confirm_keeps_the_old_address(inbox, monkeypatch, transactional_db):
    bo = device_of(confirmed_user("Bo", NEW))
    give_address(bo, ADDRESS)
    confirmed_user()
    monkeypatch.setattr(EmailAddress, "can_set_verified", lambda self: True)
    assert "Another account has confirmed" in bo.post(inbox.link()).text
    assert (emails.owner(ADDRESS), emails.owner(NEW)) == (user("Ada"), user("Bo"))


def test_no_page_tells_whether_an_address_is_in_use(inbox):
    confirmed_user()

    def seen(name, first, second):
        sign_up(client := Client(), name, email=first)
        pages = [client.get("/accounts/email/"), give_address(client, second)]
        shown = [page.text.partition("<main")[2].splitlines() for page in pages]
        lines = [line for page in shown for line in page if "csrf" not in line]
        return "\n".join(lines).replace(first, "FIRST").replace(second, "SECOND")

    assert seen("Bo", ADDRESS, NEW) == seen("Cy", NEW, ADDRESS)
    assert [sent.recipients[0] for sent in inbox] == [ADDRESS, NEW, NEW, ADDRESS]


def test_the_old_address_serves_until_the_new_is_confirmed_and_is_then_told(inbox):
    ada = device_of(confirmed_user())
    give_address(ada, NEW.upper())
    assert emails.owner(ADDRESS) and not emails.owner(NEW) and user("Ada").email == ADDRESS
    ada.post(inbox.link())
    assert emails.owner(NEW) and user("Ada").email == NEW and not admitted(ADDRESS)
    assert inbox[-1].recipients == [ADDRESS] and "no longer uses" in inbox[-1].text


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"email": NEW, "password": "a guess"}, "password"),
        ({"email": ADDRESS.upper()}, "email"),
        ({"email": "new"}, "email"),
        ({"email": "\0" + NEW}, "email"),
        ({"email": "n" * 250 + NEW}, "email"),
    ],
)
def test_a_change_needs_the_password_and_a_new_address(inbox, fields, wrong):
    assert errors(give_address(device_of(confirmed_user()), **fields)) == {wrong}
    assert inbox == [] and EmailAddress.objects.get().email == ADDRESS


def test_either_address_can_be_removed(inbox):
    ada = device_of(confirmed_user())
    give_address(ada, NEW)
    page = ada.post("/accounts/email/", {"action": "cancel"}, follow=True).text
    assert f"{NEW} is removed" in page and not admitted(NEW) and admitted(ADDRESS)
    for guess in ("", "not my password"):
        ada.post("/accounts/email/", {"action": "remove", "password": guess})
        assert admitted(ADDRESS)
    ada.post("/accounts/email/", {"action": "remove", "password": PASSWORD})
    assert User.objects.get().email == "" and not EmailAddress.objects.exists()
    assert inbox[-1].recipients == [ADDRESS] and "no longer uses" in inbox[-1].text


@pytest.mark.parametrize("action", ["resend", "cancel", "remove", "nonsense", ""])
def test_a_stale_button_does_nothing(inbox, action):
    response = device_of(user("Ada")).post("/accounts/email/", {"action": action})
    assert response.status_code == 200 and inbox == []


def test_an_address_from_the_command_line_can_be_confirmed(inbox):
    ada = device_of(User.objects.create_superuser("Ada", "Ada@Village.example"))
    ada.post("/accounts/email/", {"action": "resend"})
    ada.post(inbox.link())
    assert emails.owner(ADDRESS) == user("Ada")


def test_markup_in_an_address_stays_text(inbox):
    page = give_address(device_of(user("Ada")), '"<i>"@village.example').text
    assert "&lt;i&gt;" in page and "<i>" not in page
