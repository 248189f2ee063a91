"""From EMAIL_URL to a real SMTP server, and what a player is told when that fails."""

import socket

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils.html import escape

from accounts import mail
from tests.accounts.post_office import SITE, certified, read_settings, send_through, smtp_server
from tests.accounts.steps import (
    ADDRESS,
    NEW_PASSWORD,
    admitted,
    ask_for_reset,
    choose_password,
    confirmed_user,
    device_of,
    give_address,
    sign_up,
    who,
)
from tests.processes import free_port
from tests.tables import PASSWORD

pytestmark = pytest.mark.django_db


def test_a_mail_has_the_headers_that_filters_look_for(client, inbox):
    sign_up(client, email="Ada@Village.example")
    (sent,) = inbox
    assert (sent.recipients, sent["To"]) == ([ADDRESS], ADDRESS)
    assert sent["From"] == "Frenetic Village <noreply@cards.example>"
    assert sent["Subject"] == "Confirm your address for Frenetic Village"
    assert sent["Message-ID"].endswith("@cards.example>") and sent["Date"]


def test_the_sender_can_be_chosen(client, inbox, settings):
    send_through(settings, f"smtp://{inbox.address}", EMAIL_FROM="마을 <cards@village.example>")
    ask_for_reset(client)
    assert inbox[0]["From"] == "마을 <cards@village.example>"


def test_links_ignore_the_host_that_a_request_names(inbox):
    confirmed_user()
    ask_for_reset(Client(headers={"Host": "elsewhere.localhost"}))
    assert f"\n{SITE}/accounts/password/reset/" in inbox[0].text
    assert "elsewhere" not in inbox[0].as_string()


@pytest.mark.parametrize("name", ['<b>O\'Neil & "co"</b>', "{{ link }} %(site)s", "민준 Peña"])
def test_a_name_stays_text_in_every_mail(client, inbox, name):
    sign_up(client, name, email=ADDRESS)
    client.post(inbox.link())
    ask_for_reset(client)
    page = client.get(inbox.link(), follow=True)
    assert f"<bdi>{escape(name)}</bdi>" in page.text
    choose_password(client, inbox.link())
    client.post("/accounts/email/", {"action": "remove", "password": NEW_PASSWORD})
    assert len({sent["Subject"] for sent in inbox}) == 4
    for sent in inbox:
        assert sent.get_content_type() == "text/plain"
        assert sent.text.startswith(f"Hello, {name}.\n")


def test_an_address_cannot_add_a_header_or_a_reader(client, inbox):
    for email in (f"{ADDRESS}\r\nBcc: bo@village.example", f"{ADDRESS}, bo@village.example"):
        assert "email" in ask_for_reset(client, email).context["form"].errors
    assert inbox == []


def test_a_domain_may_be_in_any_script(client, inbox):
    sign_up(client, email="ada@Peña.example")
    assert inbox[0].recipients == ["ada@xn--pea-8ma.example"]


def test_mail_is_in_its_readers_language_not_the_askers(client, inbox, settings, tmp_path):
    (tmp_path / "mail").mkdir()
    (tmp_path / "mail/reset.txt").write_text(
        "{% load i18n %}{% translate 'Log in' %}\n\n{{ link }}"
    )
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]
    confirmed_user(language="ko")
    ask_for_reset(Client(headers={"Accept-Language": "es"}))
    assert inbox[0]["Subject"] == "로그인"


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_it_logs_in_over_tls_to_a_server_that_it_trusts(settings, monkeypatch, tmp_path, scheme):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"cards@village", b"p/ss w@rd"), handled=False)

    context = certified(tmp_path / "server.pem")
    tls = {"tls_context": context, "require_starttls": True}
    if scheme == "smtp+ssl":
        tls = {"ssl_context": context, "auth_require_tls": False}  # it looks only for STARTTLS
    with smtp_server(authenticator=check, auth_required=True, **tls) as inbox:
        send_through(settings, f"{scheme}://cards%40village:p%2Fss%20w%40rd@{inbox.address}")
        assert str(mail.FAILED) in ask_for_reset(Client()).text and inbox == []
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "server.pem"))
        ask_for_reset(Client())
        assert len(inbox) == 1
        send_through(settings, f"{scheme}://cards%40village:wrong@{inbox.address}")
        assert str(mail.FAILED) in ask_for_reset(Client()).text and len(inbox) == 1


@pytest.fixture(params=["down", "silent", "refusing"])
def broken_mail(request, settings):
    if request.param == "down":
        send_through(settings, f"smtp://127.0.0.1:{free_port()}")
        yield
    elif request.param == "silent":
        with socket.create_server(("127.0.0.1", 0)) as listener:
            send_through(settings, f"smtp://127.0.0.1:{listener.getsockname()[1]}")
            settings.EMAIL_TIMEOUT /= 100
            yield
    else:
        request.getfixturevalue("inbox").refusal = "554 Not today"
        yield


def test_a_reset_says_that_mail_failed_for_any_address(client, broken_mail, caplog):
    confirmed_user()
    for email in (ADDRESS, "bo@village.example"):
        page = ask_for_reset(client, email).text
        assert str(mail.FAILED) in page and f'value="{email}"' in page
    assert caplog.text.count("Could not send mail") == 2


def test_failed_mail_stops_neither_signing_up_nor_a_change(client, broken_mail):
    assert sign_up(client, "Bo", email="bo@village.example", next="/rules/").url == "/rules/"
    assert str(mail.FAILED) in client.get("/rules/").text and who(client) == "Bo"

    ada = device_of(confirmed_user())
    page = give_address(ada, "new@village.example").text
    assert str(mail.FAILED) in page and "Send me a link" in page
    ada.post("/accounts/password/", {"oldpassword": PASSWORD, "password1": NEW_PASSWORD})
    assert admitted("Ada", NEW_PASSWORD) == "Ada"


def test_without_mail_the_pages_say_so_and_offer_none(client, mailoutbox):
    ada = device_of(confirmed_user())
    pages = [
        client.get("/accounts/signup/"),
        client.get("/accounts/password/reset/"),
        client.get("/accounts/password/reset/sent/", follow=True),
        ask_for_reset(client),
        give_address(ada, "new@village.example"),
    ]
    for page in pages:
        assert "This site sends no mail" in page.text and "Send me a link" not in page.text
    assert mailoutbox == []


def test_without_mail_a_new_address_replaces_the_old_at_once():
    give_address(device_of(confirmed_user()), "new@village.example")
    assert (admitted("new@village.example"), admitted(ADDRESS)) == ("Ada", "")


@pytest.mark.parametrize(("scheme", "port"), [("smtp", 25), ("smtp+tls", 587), ("smtp+ssl", 465)])
def test_each_scheme_has_its_usual_port(scheme, port):
    assert read_settings(SITE_URL=SITE, EMAIL_URL=f"{scheme}://mail.invalid")["EMAIL_PORT"] == port


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [
        ({"EMAIL_URL": "mail.invalid:25"}, "EMAIL_URL must be an address like"),
        ({"EMAIL_URL": "smtp://ada:hush/up@mail.invalid"}, "EMAIL_URL must be an address like"),
        ({"EMAIL_URL": "smtp://ada:hush@mail.invalid?tls=1"}, "EMAIL_URL must be an address like"),
        ({"SITE_URL": ""}, "EMAIL_URL needs SITE_URL"),
        ({"EMAIL_FROM": "the village"}, "EMAIL_FROM must be an address like"),
    ],
)
def test_a_bad_setting_is_explained_without_its_password(variables, complaint):
    sound = {"SITE_URL": SITE, "EMAIL_URL": "smtp://ada:hush@mail.invalid"}
    with pytest.raises(ImproperlyConfigured, match=complaint) as raised:
        read_settings(**sound | variables)
    assert "hush" not in str(raised.value)
