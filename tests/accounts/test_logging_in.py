import pytest
from django.test import Client

from accounts.models import User
from tests.accounts.steps import ADDRESS, admitted, confirmed_user, log_in, sign_up
from tests.tables import PASSWORD, user

pytestmark = pytest.mark.django_db


def logged_in(client):
    return "_auth_user_id" in client.session


@pytest.mark.parametrize(
    "name", ["Bo", "", "\u200d", "A\x00", "x" * 500, "@\x00", "bo@village.example"]
)
def test_a_wrong_name_keeps_the_form(client, name):
    user("Ada", email="ada@village.example")
    assert log_in(client, name).context["form"].errors
    assert not logged_in(client)


@pytest.mark.parametrize("make", [user, confirmed_user])
@pytest.mark.parametrize(
    "typed", ["aDA", ADDRESS, " ADA@Village.EXAMPLE ", "ａｄａ＠village.example"]
)
def test_a_name_or_an_address_logs_in_however_it_is_typed(make, typed):
    make("Ada", email=ADDRESS)
    assert (admitted(typed), admitted(typed, "a guess")) == ("Ada", "")


def test_a_refusal_does_not_tell_whether_an_address_is_known(client):
    confirmed_user()
    known = log_in(client, ADDRESS, "a guess").context["form"].errors
    assert known and known == log_in(client, "bo@village.example", "a guess").context["form"].errors


@pytest.mark.parametrize("make", [user, confirmed_user])
def test_others_giving_your_address_or_taking_it_as_a_name_do_not_shut_you_out(make):
    make("Ada", email=ADDRESS)
    for name in (ADDRESS, "Bo", "Cy", "Di", "Ed", "Flo"):
        sign_up(Client(), name, email=ADDRESS, password1="another phrase")
    assert User.objects.count() == 7 and admitted(ADDRESS) == "Ada"


def test_confirming_puts_you_before_those_who_gave_your_address_first():
    for name in ("Bo", "Cy", "Di", "Ed", "Flo"):
        sign_up(Client(), name, email=ADDRESS)
    confirmed_user()
    assert admitted(ADDRESS) == "Ada"


def test_an_invitation_survives_a_wrong_password(client):
    user("Ada")
    refused = log_in(client, password="a guess", next="/tables/new/?a=1&b=2")
    assert 'name="next" value="/tables/new/?a=1&amp;b=2"' in refused.text
    assert "/password/reset/?next=%2Ftables%2Fnew%2F%3Fa%3D1%26b%3D2" in refused.text
    assert (
        log_in(client, next="/tables/new/?a=1&b=2").redirect_chain[0][0] == "/tables/new/?a=1&b=2"
    )


def test_a_name_may_look_like_an_email(client):
    user("ada@village.example")
    log_in(client, "Ada@village.example")
    assert logged_in(client)


def test_guesses_are_counted_across_spellings_and_spare_other_players(client):
    user("Ada"), user("Bo")
    for spelling in ("Ada", "ADA", "Ａｄａ", "A\u200dda", "ada\ufe0f") * 2:
        log_in(client, spelling, "a guess")
    assert log_in(client).context["form"].errors and not logged_in(client)
    log_in(client, "Bo")
    assert logged_in(client)


@pytest.mark.parametrize(
    ("is_staff", "guesses", "let_in"), [(True, 9, True), (True, 10, False), (False, 0, False)]
)
def test_the_admin_admits_staff_and_limits_guesses_too(client, is_staff, guesses, let_in):
    user("Ada", is_staff=is_staff)
    for _ in range(guesses):
        client.post("/admin/login/", {"username": "Ada", "password": "a guess"})
    client.post("/admin/login/", {"username": "ADA", "password": PASSWORD})
    assert logged_in(client) == let_in


def test_a_closed_account_gets_a_page_and_no_login(client):
    user("Ada", is_active=False)
    assert log_in(client).status_code == 200 and not logged_in(client)


def test_only_a_post_logs_out(client):
    client.force_login(user("Ada"))
    assert client.get("/accounts/logout/").status_code == 200 and logged_in(client)
    assert client.post("/accounts/logout/").url == "/" and not logged_in(client)


@pytest.mark.parametrize("page", ["signup", "login", "logout", "inactive"])
@pytest.mark.parametrize("known", [False, True])
def test_every_account_page_leads_to_a_page_that_exists(client, page, known):
    if known:
        client.force_login(user("Ada", email="ada@village.example"))
    for query in (
        "",
        "?next=/matches/",
        "?next=nowhere",
        "?email=ada@village.example",
        "?email=%00",
    ):
        assert client.get(f"/accounts/{page}/{query}", follow=True).status_code == 200
