import pytest
from django.core.management import call_command
from django.test import Client

from accounts.resets import reset_link
from tests.accounts.authenticator import code_from, turn_on
from tests.accounts.steps import admitted, choose_password, device_of, log_in, who
from tests.tables import PASSWORD, owner_chooses, user

CODE = "/accounts/two-factor/code/"


@pytest.fixture
def gus(transactional_db):  # allauth signals only after the commit
    return user("Gus", is_staff=True)


def test_logging_in_then_takes_a_code_typed_any_way_and_each_works_once(gus, client):
    key, recovery = turn_on(client, "Gus")
    assert client.get("/admin/").status_code == 200
    code = code_from(key, 1)
    for typed, works in (
        (f" {code[:3]} {code[3:]}", True),
        (code, False),
        (recovery[0].translate({ord("0") + n: ord("０") + n for n in range(10)}), True),
        (recovery[0], False),
        ("민준", False),
        ("", False),
    ):
        log_in(device := Client(), "Gus")
        assert who(device) == ""
        assert device.post(CODE, {"code": typed}).status_code in (200, 302)
        assert (device.get("/admin/").status_code == 200) == works, typed


def test_neither_the_admins_own_login_nor_a_reset_link_goes_round_it(gus, client):
    _, recovery = turn_on(client, "Gus")
    device, data = Client(), {"username": "Gus", "password": PASSWORD, "next": "/admin/jsi18n/"}
    assert (device.post("/admin/login/", data).url, who(device)) == (CODE, "")
    assert device.post(CODE, {"code": recovery[0]}).url == "/admin/jsi18n/"
    gus.refresh_from_db()
    choose_password(device := Client(), reset_link(None, gus))
    assert who(device) == ""


def test_a_session_from_before_must_show_a_code_for_the_admin_or_to_turn_it_off(gus, client):
    earlier = device_of(gus)
    _, recovery = turn_on(client, "Gus")
    for path in ("/admin/", "/accounts/two-factor/off/", "/accounts/two-factor/recovery/"):
        assert earlier.get(path).url.startswith(f"{CODE}again/")
    assert earlier.post(f"{CODE}again/?next=/admin/", {"code": recovery[0]}).url == "/admin/"
    earlier.post("/accounts/two-factor/off/")
    assert admitted("Gus") == "Gus"


def test_codes_cannot_be_guessed_for_ever(gus, client):
    _, recovery = turn_on(client, "Gus")
    log_in(device := Client(), "Gus")
    for data in [{"code": "0000000"}] * 10 + [{}, {"code": recovery[0]}]:
        assert device.post(CODE, data).status_code == 200
    assert who(device) == ""


def test_the_owner_can_require_it_of_staff_who_can_still_play(gus, client):
    owner_chooses(staff_two_factor=True)
    log_in(client, "Gus")
    assert client.get("/admin/").url == "/accounts/two-factor/"
    assert client.get("/").status_code == 200
    turn_on(client, "Gus")
    assert client.get("/admin/").status_code == 200


def test_the_host_can_turn_it_off_for_someone_who_is_locked_out(gus, client):
    turn_on(client, "Gus")
    assert admitted("Gus") == ""
    call_command("twofactoroff", "gus")
    assert admitted("Gus") == "Gus"
