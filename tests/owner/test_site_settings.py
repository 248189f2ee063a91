import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts import mail
from accounts.models import SiteSettings, User
from tests.accounts.steps import device_of, errors, sign_up
from tests.moderation.tabs import Tab
from tests.tables import owner_chooses, user

PAGE = "/admin/accounts/sitesettings/1/change/"


@pytest.fixture
def save(db):
    owner = device_of(user("Root", is_staff=True, is_superuser=True))

    return lambda **changes: Tab(owner, PAGE).save(**changes)


def test_the_name_and_contact_show_at_once_and_stay_text(save, client):
    assert save(name=" <b>Orc\u202e Club ", contact="owner@club.example") == set()
    page = client.get("/").text
    assert page.count("&lt;b&gt;Orc Club") == 5 and "<b>Orc" not in page
    assert 'href="mailto:owner@club.example"' in page
    assert "&lt;b&gt;Orc Club" in client.get("/admin/login/").text
    assert mail.compose("reset", "a@b.example", None).subject.endswith("for <b>Orc Club")


def test_a_text_that_was_not_edited_is_not_stored_so_upgrades_can_correct_it(save):
    save(terms_ko="우리 규칙")
    stored = SiteSettings.objects.get()
    assert (stored.terms_ko, stored.terms_en, stored.privacy_ko) == ("우리 규칙", "", "")
    save(terms_ko="")
    assert SiteSettings.objects.get().terms_ko == ""


def test_an_announcement_is_shown_in_the_best_language_until_closed_or_changed(save, client):
    def shown(language="en"):
        return client.get("/rules/", headers={"Accept-Language": language}).text

    save(announcement_es="Cerramos <ya>", announcement_ko="곧 닫습니다")
    assert "Cerramos &lt;ya&gt;" in shown() and "곧 닫습니다" in shown("ko")
    assert client.get("/announcement/?after=1").status_code == 204
    assert "Cerramos" in client.get("/announcement/?after=0").text
    client.cookies["frenetic_announcement"] = "1"
    save(name="Another")
    assert "Cerramos" not in shown()
    save(announcement_en="Back soon")
    assert "Back soon" in shown()


def test_choices_that_would_lock_people_out_are_refused(save):
    assert save(sign_ups="code", sign_up_code=" - ") == {"sign_up_code"}
    assert save(staff_two_factor=True) == {"staff_two_factor"}
    assert save(name="\u200b") == {"name"}
    assert not SiteSettings.objects.exists()


def test_closed_sign_ups_take_nobody(client, db):
    owner_chooses(sign_ups="closed")
    assert "not taking new accounts" in sign_up(client).text
    assert "/accounts/signup/" not in client.get("/").text + client.get("/accounts/login/").text
    assert not User.objects.exists()


def test_the_sign_up_code_works_as_it_is_typed_and_cannot_be_guessed_for_ever(db, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"sign_up_code": "2/h/ip"}
    owner_chooses(sign_ups="code", sign_up_code="Orc’s Night-26")
    for name in ("Ada", "Bo", "Cy"):
        assert sign_up(Client(), name, sign_up_code=" orc's night ２６").status_code == 302
    assert errors(sign_up(Client(), "Dee")) == {"sign_up_code"}
    for _ in range(2):
        assert "not the sign-up code" in sign_up(Client(), "Dee", sign_up_code="elves").text
    assert "Too many wrong codes" in sign_up(Client(), "Dee", sign_up_code="Orc’s Night-26").text


def test_a_robot_that_fills_in_every_box_gets_no_account(client, db):
    page = sign_up(client, homepage="https://spam.example").text
    assert "robot" in page and "spam.example" not in page
    assert not User.objects.exists()


@pytest.mark.migrates
def test_only_a_new_site_lets_guests_in_unasked(transactional_db):
    assert SiteSettings.current().guests  # The tests' own site was migrated from nothing.
    before = [("accounts", "0003_plain_name")]
    old = MigrationExecutor(connection).migrate(before).apps
    old.get_model("accounts", "User").objects.create(username="Ada", folded_name="ada")
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert (SiteSettings.current().guests, SiteSettings.current().sign_ups) == (False, "open")
