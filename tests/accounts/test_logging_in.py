import pytest

from tests.tables import PASSWORD, user

pytestmark = pytest.mark.django_db


def log_in(client, name="Ada", password=PASSWORD, **fields):
    data = {"login": name, "password": password, **fields}
    return client.post("/accounts/login/", data, follow=True)


def logged_in(client):
    return "_auth_user_id" in client.session


@pytest.mark.parametrize(
    "name", ["Bo", "", "\u200d", "A\x00", "x" * 500, "@\x00", "bo@village.example"]
)
def test_a_wrong_name_keeps_the_form(client, name):
    user("Ada", email="ada@village.example")
    assert log_in(client, name).context["form"].errors
    assert not logged_in(client)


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


def test_too_many_logins_give_a_page(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    log_in(client)
    response = log_in(client)
    assert (response.status_code, response.templates[0].name) == (429, "429.html")


@pytest.mark.parametrize(
    ("is_staff", "guesses", "admitted"), [(True, 9, True), (True, 10, False), (False, 0, False)]
)
def test_the_admin_admits_staff_and_limits_guesses_too(client, is_staff, guesses, admitted):
    user("Ada", is_staff=is_staff)
    for _ in range(guesses):
        client.post("/admin/login/", {"username": "Ada", "password": "a guess"})
    client.post("/admin/login/", {"username": "ADA", "password": PASSWORD})
    assert logged_in(client) == admitted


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
