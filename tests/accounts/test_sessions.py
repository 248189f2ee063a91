"""A login lasts while it is used."""

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.resets import reset_link
from games.notifications import devices
from tests.accounts.steps import choose_password, log_in, who
from tests.tables import user

pytestmark = pytest.mark.django_db

YEAR = 365 * 24 * 60 * 60


def player():
    user("Ada")
    log_in(device := Client(), "Ada")
    return device


def guest():
    (device := Client()).post("/play/guest/", {"bots": ""})
    return device


@pytest.mark.parametrize("arrive", [player, guest])
def test_someone_who_keeps_coming_stays_logged_in_for_years(arrive, later):
    device = arrive()
    name, key = who(device), device.session.session_key
    for _ in range(4):
        later(days=300)
        call_command("clearsessions")
        page = device.get("/rules/")
        assert page.context["user"].username == name != ""
        assert page.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == YEAR
    assert device.session.session_key == key  # so it is not a guest's own cookie that kept them


def test_a_login_that_is_not_used_for_a_year_ends(later):
    device = player()
    later(days=366)
    assert who(device) == ""
    call_command("clearsessions")
    assert not Session.objects.exists()


def test_reading_pages_renews_it_only_once_a_day(later):
    device = player()
    renewals = []
    for _ in range(5):
        later(hours=10)
        renewals.append(settings.SESSION_COOKIE_NAME in device.get("/rules/").cookies)
    assert renewals == [False, False, True, False, False]


def test_push_lasts_as_long_as_the_login(later):
    device = player()
    devices.subscribe(user("Ada"), device.session, "https://push.example/1", b"", b"")
    subscription = user("Ada").push_subscriptions.get()
    for _ in range(2):
        later(days=300)
        who(device)
    assert devices.is_logged_in(subscription)
    later(days=366)
    assert not devices.is_logged_in(subscription)


def test_a_reset_link_is_no_login_and_using_it_as_one_does_not_prolong_it(later):
    link = reset_link(None, user("Ada"))
    device = Client()
    device.cookies[settings.SESSION_COOKIE_NAME] = link.strip("/").rpartition("-")[2]
    for _ in range(2):
        assert who(device) == ""
        later(hours=13)
    assert Client().get(link, follow=True).context["token_fail"]
    choose_password(device, reset_link(None, user("Ada")))
    assert who(device) == "Ada"
