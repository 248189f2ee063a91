import pytest
from django.test import Client

from accounts import known_devices
from tests.accounts.steps import ADDRESS, confirmed_user, log_in, who
from tests.tables import PASSWORD, user

pytestmark = pytest.mark.usefixtures("db")


def used_by(name):
    log_in(device := Client(), name)
    device.post("/accounts/logout/")
    return device


def guess(client, name="Ada"):
    for _ in range(10):
        log_in(client, name, "a wrong one")


def gets_in(client, name="Ada"):
    log_in(client, name)
    return who(client) == "Ada"


@pytest.mark.parametrize("typed", ["ADA", ADDRESS])
def test_a_strangers_guesses_lock_out_every_device_but_the_owners(typed):
    confirmed_user()
    own = used_by("Ada")
    guess(Client(), typed)
    assert (gets_in(Client(), typed), gets_in(own, typed)) == (False, True)


def test_a_known_device_has_no_more_guesses_than_another():
    user("Ada")
    own = used_by("Ada")
    guess(own)
    assert (gets_in(own), gets_in(Client())) == (False, True)


def test_another_account_that_gives_the_same_address_earns_no_guesses():
    confirmed_user(), user("Bo", email=ADDRESS)
    rivals = used_by("Bo")
    guess(Client(), ADDRESS), guess(Client(), "Ada")
    for typed in (ADDRESS, "Ada"):
        assert "Too many wrong" in log_in(rivals, typed).text


def test_a_new_password_or_a_forged_cookie_is_a_stranger():
    ada = user("Ada")
    earlier, forged = used_by("Ada"), used_by("Ada")
    cookie = forged.cookies[known_devices.COOKIE].value
    forged.cookies[known_devices.COOKIE] = f"0{cookie}"
    guess(Client())
    assert not gets_in(forged)
    ada.set_password(PASSWORD)
    ada.save()
    assert not gets_in(earlier)
