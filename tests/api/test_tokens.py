import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import User
from accounts.resets import reset_link
from games.engine import commands as c
from games.models import Token
from games.people import tokens
from games.people.deletion import delete_account
from tests.api.programs import Program, refused
from tests.tables import PASSWORD, open_table, sanction, start_table, user

PAGE = "/accounts/tokens/"
PLAYING = {"scope": "play", "for_good": "on"}


@pytest.fixture
def browser(client, db, clock):
    client.force_login(user("Ada"))
    return client


def ask(browser, **fields):
    return browser.post(PAGE, {"name": "Charts", "scope": "read", "password": PASSWORD} | fields)


def secret_on(page):
    found = re.search(r"fv_[\w-]{43}", page.text)
    return found and found[0]


def me(secret):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_and_stored_only_as_a_hash(browser):
    page = ask(browser)
    secret = secret_on(page)
    assert "no-store" in page["Cache-Control"]
    assert me(secret).json() == {
        "id": user("Ada").pk,
        "name": "Ada",
        "is_program": False,
        "token_name": "Charts",
        "scope": "read",
    }
    assert secret[3:] not in repr([*Token.objects.values(), dict(browser.session)])
    again = browser.get(PAGE)
    assert "Charts" in again.text and not secret_on(again)


def test_reloading_the_page_makes_no_second_token(browser):
    ask(browser)
    assert "already have a token with that name" in ask(browser, name=" CHARTS ").text
    assert Token.objects.count() == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"password": "no"},
        {"name": "\u200b"},
        {"name": "x" * 41},
        {"scope": "all"},
        {"scope": "play"},
    ],
    ids=str,
)
def test_a_bad_request_makes_no_token_and_marks_nobody(browser, fields):
    assert "errorlist" in ask(browser, **fields).text
    assert not Token.objects.exists() and not user("Ada").is_program


def test_a_name_stays_text(browser):
    for page in (ask(browser, name="<i>민준"), browser.get(PAGE)):
        assert "&lt;i&gt;민준" in page.text


def test_there_is_a_cap(browser):
    for number in range(tokens.MAX_TOKENS):
        tokens.issue(user("Ada"), str(number), "read")
    assert "up to 10 tokens" in ask(browser).text
    assert Token.objects.count() == tokens.MAX_TOKENS


def test_a_playing_token_marks_the_account_even_after_it_is_revoked(browser):
    secret = secret_on(ask(browser, **PLAYING))
    assert me(secret).json()["is_program"]
    browser.post(f"{PAGE}{Token.objects.get().pk}/revoke/")
    assert refused(me(secret)) == (401, "unauthorized")
    assert user("Ada").is_program
    assert secret_on(ask(browser, scope="play"))  # and there is nothing more to agree to


@pytest.mark.parametrize("table", [open_table, start_table])
def test_no_playing_token_for_someone_seated_among_people(browser, table):
    table()
    assert "Finish or leave it first" in ask(browser, **PLAYING).text
    assert not Token.objects.exists() and not user("Ada").is_program
    assert secret_on(ask(browser))


def test_other_tables_do_not_stand_in_the_way(browser):
    start_table(allows_programs=True)
    start_table().play(1, c.Resign())
    start_table(3).play(0, c.Resign())
    assert secret_on(ask(browser, **PLAYING))


def test_nobody_can_revoke_anothers(browser):
    bo = Program("Bo")
    for number in (Token.objects.get().pk, "9" * 18):
        assert browser.post(f"{PAGE}{number}/revoke/").status_code == 302
    assert bo.read("me")["name"] == "Bo"


def test_its_last_use_is_noted_once_a_minute(ada, clock):
    noted = []
    for _ in range(3):
        ada.read("me")
        noted.append((Token.objects.get().used_at - clock.start).seconds)
        clock.advance(seconds=40)
    assert noted == [0, 0, 80]


def test_it_stops_working_for_as_long_as_a_suspension(ada, clock):
    sanction("Ada", "suspension", until=clock.now + timedelta(days=1))
    assert refused(ada.get("me")) == (403, "barred")
    clock.advance(days=1)
    assert ada.read("me")


@pytest.mark.parametrize(
    "close", [delete_account, lambda ada: User.objects.filter(pk=ada.pk).update(is_active=False)]
)
def test_it_dies_with_its_account(ada, close):
    close(user("Ada"))
    assert refused(ada.get("me")) == (401, "unauthorized")


def test_resetting_the_password_revokes_every_token(browser):
    secret, stranger = secret_on(ask(browser)), Client()
    form = stranger.get(reset_link(None, user("Ada"))).url
    stranger.post(form, {"password1": "a new way of hiding ears"})
    assert user("Ada").check_password("a new way of hiding ears") and me(secret).status_code == 401


def test_a_token_is_not_shown_a_muted_hosts_title(browser):
    path = f"/api/v1/tables/{open_table(names=['Bo', 'Cy'], title='Rude').id}"
    headers = {"authorization": f"Bearer {secret_on(ask(browser))}"}
    assert Client().get(path, headers=headers).json()["title"] == "Rude"
    sanction("Bo", "mute")
    assert Client().get(path, headers=headers).json()["title"] == ""
