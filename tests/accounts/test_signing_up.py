import pytest
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import User
from tests.accounts.steps import errors, sign_up
from tests.tables import PASSWORD, user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("email", ["", "ada@village.example"])
def test_a_name_and_a_password_are_enough_and_no_mail_is_sent(client, mailoutbox, email):
    assert sign_up(client, email=email).url == "/"
    ada = client.get("/").context["user"]
    assert (ada.username, ada.email, ada.is_staff, mailoutbox) == ("Ada", email, False, [])


def test_many_may_have_no_email():
    assert [sign_up(Client(), name).status_code for name in ("Ada", "Bo")] == [302, 302]


def test_it_starts_from_the_devices_time_zone_and_a_picked_language(client):
    client.post("/i18n/setlang/", {"language": "ko"})
    sign_up(client, time_zone="Asia/Seoul")
    sign_up(Client(), "Bo", time_zone="../etc")
    preferences = User.objects.order_by("pk").values_list("language", "time_zone")
    assert list(preferences) == [("ko", "Asia/Seoul"), ("", "")]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("password1", ""),
        ("password1", "orc"),
        ("password1", "password"),
        ("email", "ada"),
        ("email", "a" * 250 + "@village.example"),
        ("username", ""),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_value_keeps_the_form(client, field, value):
    assert errors(sign_up(client, **{field: value})) == {field}
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_losing_a_race_for_a_name_keeps_the_form(client, monkeypatch):
    save_user = AccountAdapter.save_user

    def overtaken(*args, **kwargs):
        user("ADA")
        return save_user(*args, **kwargs)

    monkeypatch.setattr(AccountAdapter, "save_user", overtaken)
    assert errors(sign_up(client)) == {"username"}
    assert User.objects.get().username == "ADA" and "_auth_user_id" not in client.session


def test_an_invitation_survives_signing_up(client):
    login = client.get("/tables/new/", follow=True)
    link = login.context["signup_url"]
    assert f'href="{link}"' in login.text
    assert 'name="next" value="/tables/new/"' in client.get(link).text
    assert 'name="next" value="/tables/new/"' in sign_up(client, "", next="/tables/new/").text
    assert sign_up(client, next="/tables/new/").url == "/tables/new/"


@pytest.mark.parametrize(
    "target",
    [
        "https://elsewhere.example/",
        "//elsewhere.example",
        "/\\elsewhere.example",
        "http://testserver@elsewhere.example",
        "javascript:alert(1)",
        "http://[",
        "nowhere",
        "table",
    ],
)
def test_next_cannot_leave_the_site(client, target):
    assert sign_up(client, next=target).url == "/"
    assert client.post("/accounts/logout/", {"next": target}).url == "/"
    login = {"login": "Ada", "password": PASSWORD, "next": target}
    assert client.post("/accounts/login/", login).url == "/"
