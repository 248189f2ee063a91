import pytest
from django.core.management import call_command
from django.test import Client

from accounts.resets import reset_link
from tests.accounts.authenticator import begin, code_from, turn_on
from tests.accounts.steps import admitted, choose_password, confirmed_user, device_of, log_in, who
from tests.tables import PASSWORD, owner_chooses, user

CODE = "/accounts/two-factor/code/"
SETTING_UP = "/accounts/two-factor/on/"


@pytest.fixture
def gus(transactional_db):  # allauth signals only after the commit
    return confirmed_user("Gus", is_staff=True)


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
    log_in(waiting := Client(), "Gus")
    assert who(waiting) == ""
    call_command("twofactoroff", "gus")
    assert waiting.get(CODE, follow=True).redirect_chain == [("/accounts/login/", 302)]
    log_in(waiting, "Gus")
    assert who(waiting) == "Gus"


def test_a_lost_phone_is_logged_out_when_the_host_turns_it_off(gus):
    turn_on(lost := Client(), "Gus")
    bystander = device_of(user("Ada"))
    call_command("twofactoroff", "Gus")
    assert (who(lost), who(bystander)) == ("", "Ada")
    turn_on(Client(), "Gus")
    assert lost.get("/admin/").url.startswith("/admin/login/")


def test_a_lost_phone_is_logged_out_when_its_owner_turns_it_off(gus, client):
    _, recovery = turn_on(lost := Client(), "Gus")
    log_in(client, "Gus")
    client.post(CODE, {"code": recovery[0]})
    client.post("/accounts/two-factor/password/", {"password": PASSWORD})
    client.post("/accounts/two-factor/off/")
    assert (who(lost), who(client), admitted("Gus")) == ("", "Gus", "Gus")


def test_a_code_for_an_earlier_app_does_not_open_the_admin(gus, client):
    turn_on(client, "Gus")
    client.post("/accounts/two-factor/off/")
    turn_on(Client(), "Gus")
    assert client.get("/admin/").url.startswith(f"{CODE}again/")


@pytest.mark.parametrize("minutes", [0, 15, 90])
def test_setting_up_survives_a_detour_to_the_app_and_a_reload(gus, client, later, minutes):
    key = begin(client, "Gus")
    later(minutes=minutes)
    page = client.get(SETTING_UP)
    if minutes == 90:
        page = client.post(page.url, {"password": PASSWORD}, follow=True)
    assert page.context["form"].secret == key
    for _ in range(2):  # a double tap
        page = client.post(SETTING_UP, {"code": code_from(key)}, follow=True)
        assert len(page.context["unused_codes"]) == 10


def test_setting_up_again_offers_a_new_key(gus, client):
    key, _ = turn_on(client, "Gus")
    client.post("/accounts/two-factor/off/")
    assert begin(client, "Gus") != key


def test_no_visitors_guesses_use_up_the_allowance_of_codes(gus, client):
    _, recovery = turn_on(client, "Gus")
    log_in(device := Client(), "Gus")
    for name in [f"mfa-auth-user-{gus.pk}"] * 10 + ["Gus"] * 10 + list(range(60)):
        log_in(Client(), name, "a wrong one")
    assert "Too many wrong passwords" in log_in(Client(), "Anyone").text
    device.post(CODE, {"code": recovery[0]})
    assert who(device) == "Gus"


def test_no_name_can_be_used_to_clear_the_count_of_wrong_codes(gus, client):
    _, recovery = turn_on(client, "Gus")
    log_in(device := Client(), "Gus")
    for _ in range(10):
        device.post(CODE, {"code": "0000000"})
    choose_password(Client(), reset_link(None, user(f"mfa-auth-user-{gus.pk}")))
    assert "Too many wrong codes" in device.post(CODE, {"code": recovery[0]}).text


def test_patience_buys_only_thirty_guesses_a_day(gus, client, later):
    _, recovery = turn_on(client, "Gus")
    for _ in range(3):
        log_in(device := Client(), "Gus")
        for _ in range(10):
            assert "That code is wrong" in device.post(CODE, {"code": "0000000"}).text
        later(hours=7)
    for admits in ("", "Gus"):
        log_in(device := Client(), "Gus")
        device.post(CODE, {"code": recovery[0]})
        assert who(device) == admits
        later(hours=7)
