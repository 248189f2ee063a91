import pytest
from django.db import OperationalError
from django.test import Client

from games.api.routes import play
from games.models import Match
from games.rates import Rate
from tests.api.programs import Program, refused
from tests.tables import sanction, start_table, user


@pytest.mark.parametrize("header", ["", "Bearer", "{}", "Basic {}", "Bearer {}x", "Bearer 민준"])
def test_only_a_bearer_token_will_do(ada, header):
    response = Client().get("/api/v1/me", headers={"Authorization": header.format(ada.secret)})
    assert refused(response) == (401, "unauthorized")
    assert response["WWW-Authenticate"] == "Bearer"


def test_neither_a_cookie_nor_the_address_can_carry_a_login(ada, client):
    client.force_login(user("Ada"))
    response = client.post(f"/api/v1/tables?token={ada.secret}&access_token={ada.secret}")
    assert refused(response) == (401, "unauthorized")
    assert not response.cookies and not Match.objects.exists()


def test_someone_elses_cookie_changes_nothing(ada):
    ada.client.force_login(user("Bo"))
    sanction("Bo", "ban")
    response = ada.get("me")
    assert response.json()["name"] == "Ada" and "no-store" in response["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["/api/", "/api/v2/me", "/api/v1/", "/api/v1/docs", "/api/v1/tables/%00", "/api/v1/me/"]
)
def test_an_unknown_address(ada, path):
    assert refused(ada.client.get(path)) == (404, "not_found")


@pytest.mark.parametrize("path", ["me", "tables/abc/view"])
def test_a_wrong_method(ada, path):
    response = ada.post(path)
    assert refused(response) == (405, "wrong_method") and response["Allow"] == "GET"


def test_a_stray_post_is_not_taken_for_a_forgery(ada):
    assert refused(ada.post("openapi.json")) == (405, "wrong_method")
    assert refused(ada.post("")) == (404, "not_found")


@pytest.mark.parametrize(
    "body", ["", "{", "[]", "null", "[" * 4000, b"\xff\xfe{", '{"\\ud800": 1}', "NaN"], ids=len
)
def test_a_body_that_is_not_what_was_asked_for(ada, body):
    table = start_table(allows_programs=True)
    for path in ("tables", f"tables/{table.id}/orders"):
        response = ada.post(path, body)
        assert refused(response) == (400, "malformed") and response.json()["fields"]


@pytest.mark.parametrize("size", [4097, 300_000])
def test_a_large_body(ada, size):
    assert refused(ada.post("tables", "{}".ljust(size))) == (413, "too_large")
    assert ada.post("tables", "{}".ljust(4096)).status_code == 201


def test_the_rate_is_for_the_account_and_not_the_token(ada):
    while Rate.API.spend(user("Ada").pk):
        pass
    response = Program("Ada").get("me")
    assert refused(response) == (429, "too_fast") and response["Retry-After"] == "10"
    assert Program("Bo").read("me")


@pytest.mark.parametrize(
    ("fault", "answer"),
    [(OperationalError, (503, "try_again")), (ZeroDivisionError, (500, "server_error"))],
)
def test_a_fault_is_json_and_is_logged_without_the_token(ada, monkeypatch, caplog, fault, answer):
    def fail(*arguments, **options):
        raise fault

    monkeypatch.setattr(play, "submit", fail)
    ada.client.raise_request_exception = False
    assert refused(ada.play(start_table(allows_programs=True), "resign")) == answer
    assert fault.__name__ in caplog.text and ada.secret not in caplog.text


def test_the_words_follow_the_language_and_the_code_does_not(ada):
    english, spanish = (
        ada.client.get("/api/v1/tables/nowhere", headers={"Accept-Language": language}).json()
        for language in ("en", "es")
    )
    assert english["refused"] == spanish["refused"] and english["text"] != spanish["text"]
