"""The admin's checklist, and the mail server that is set there."""

import socket
from io import StringIO

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.management import call_command
from django.test import Client

from accounts import mail
from accounts.models import SiteSettings
from frenetic.doctor import sending
from games.owner import checklist, mail_trouble
from tests.accounts.post_office import certified, smtp_server
from tests.processes import free_port
from tests.tables import PASSWORD

PAGE = "/admin/accounts/sitesettings/checklist/"
SECRET = "hush-hush-9"


@pytest.fixture(autouse=True)
def _real_backend(settings):
    settings.EMAIL_BACKEND = "accounts.mail_server.Backend"  # pytest swapped it


@pytest.fixture
def provider(tmp_path, monkeypatch):
    """Starts mail servers that want STARTTLS and a password, and note each one that they get."""
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "mail.pem"))
    context = certified(tmp_path / "mail.pem")

    def check(server, session, envelope, mechanism, login):
        start.passwords.append(login.password.decode())
        return AuthResult(success=login.password.decode() == SECRET, handled=False)

    def start():
        return smtp_server(tls_context=context, authenticator=check, auth_required=True)

    start.passwords = []
    return start


def set_mail(client, address, **changes):
    host, port = address.split(":")
    fields = {"mail_host": host, "mail_port": port, "mail_security": "starttls"}
    fields |= {"mail_user": "ada", "password": SECRET, "mail_sender": "cards@club.example"}
    return client.post(PAGE, fields | {"step": "mail"} | changes, follow=True)


def send_test(client):
    return client.post(PAGE, {"step": "test", "to": "olga@home.example"}, follow=True)


def done():
    return {step for step, is_done in checklist.done(SiteSettings.current()).items() if is_done}


def test_each_answer_counts_even_the_usual_one_and_the_first_page_shows_how_many(staff):
    assert "0 of 4 steps" in staff.get("/admin/").text
    staff.post(PAGE, {"step": "name", "name": "Frenetic Village"})
    refused = staff.post(PAGE, {"step": "sign_ups", "sign_ups": "code", "sign_up_code": "a"})
    assert "at least four" in refused.text and done() == {"name"}
    staff.post(PAGE, {"step": "sign_ups", "sign_ups": "closed", "guests": "on"})
    assert '<details id="mail" open>' in staff.get(PAGE).text
    staff.post(PAGE, {"step": "mail", "no_mail": "1"})
    assert "4 of 4 steps" in staff.get("/admin/").text
    assert not SiteSettings.current().takes_sign_ups


def test_mail_works_at_once_with_no_variable_and_its_links_lead_to_the_site(staff, provider):
    with provider() as inbox:
        set_mail(staff, inbox.address)
        assert done() == {"mail"}
        assert "took a message" in send_test(staff).text and done() == {"mail", "test"}
        assert inbox[0]["From"] == "Frenetic Village <cards@club.example>"
        newcomer = {"username": "Quin", "password1": PASSWORD, "email": "quin@home.example"}
        Client().post("/accounts/signup/", newcomer)
        assert inbox.link().startswith("http://testserver/accounts/email/")
        call_command("sendtestemail", "olga@home.example", stdout=StringIO())
        assert len(inbox) == 3 and "lets us in" in next(sending.of_mail()).text
        set_mail(staff, inbox.address, mail_sender="other@club.example", password="")
        assert done() == {"mail"}
    staff.post(PAGE, {"step": "mail", "no_mail": "1"})
    assert not mail.is_on() and not SiteSettings.current().mail_password


def test_a_message_that_is_ready_needs_no_database(staff, provider, django_assert_num_queries):
    with provider() as inbox:
        set_mail(staff, inbox.address)
        message = mail.compose("test", "olga@home.example", None)
        with django_assert_num_queries(0):
            assert message.send() == 1


def test_the_password_is_never_shown_nor_sent_to_another_server(staff, provider):
    with provider() as inbox, provider() as other:
        pages = [set_mail(staff, inbox.address), set_mail(staff, inbox.address, mail_sender="?")]
        stored = SiteSettings.current().mail_password
        assert not any(text in page.text for text in (SECRET, stored) for page in pages)
        assert SECRET not in str(SiteSettings.objects.values().get())
        provider.passwords.clear()
        assert "password again" in set_mail(staff, other.address, password="").text
        SiteSettings.objects.update(mail_port=other.address.split(":")[1])
        assert "password again" in send_test(staff).text and provider.passwords == []


def test_a_site_restored_without_its_key_asks_for_the_password_again(staff, provider, settings):
    with provider() as inbox:
        set_mail(staff, inbox.address), send_test(staff)
        settings.TWO_FACTOR_KEY = "another machine's"  # A backup holds only the secret key.
        assert done() == set() and "password again" in staff.get(PAGE).text
        assert "typed again" in next(sending.of_mail()).text
        set_mail(staff, inbox.address)
        assert done() == {"mail", "test"}


def test_a_slip_is_explained_and_leaves_the_mail_that_works(staff, provider, settings):
    with (
        provider() as inbox,
        smtp_server() as plain,
        socket.create_server(("127.0.0.1", 0)) as mute,
    ):
        set_mail(staff, inbox.address)
        before = SiteSettings.objects.values().get()
        for words, changes in {
            "refused the user name and password": {"password": "wrong"},
            "takes no connections": {"mail_port": free_port()},
            "does not offer that encryption": {"mail_security": "tls"},
            "Try another encryption": {"mail_port": plain.address.split(":")[1]},
            "would travel unencrypted": {"mail_security": "none"},
            "needs a user name": {"mail_user": ""},
            "only the server’s name": {"mail_host": "smtp://127.0.0.1"},
            "cannot carry": {"password": "contraseña"},
            "certificate cannot be trusted": {"mail_host": "localhost"},
        }.items():
            assert words in set_mail(staff, inbox.address, **changes).text
        settings.EMAIL_TIMEOUT = 0.05
        silent = set_mail(staff, inbox.address, mail_port=mute.getsockname()[1])
        assert "did not answer in time" in silent.text
    assert SiteSettings.objects.values().get() == before
    assert "Check its spelling" in mail_trouble.explain(socket.gaierror())


def test_a_refused_test_message_quotes_the_server_as_text(staff, provider):
    with provider() as inbox:
        set_mail(staff, inbox.address)
        inbox.refusal = "550 <b>Not your domain"
        assert "It said: “550 &lt;b&gt;Not your domain”" in send_test(staff).text
        set_mail(staff, inbox.address, mail_user="", password="")
        assert "wants you to log in first" in send_test(staff).text and done() == {"mail"}


def test_email_url_wins(staff, inbox):
    checklist.answer(checklist.Step.MAIL, mail_host="127.0.0.1", mail_port=free_port())
    assert "by EMAIL_URL" in send_test(staff).text and len(inbox) == 1
    assert done() == {"mail", "test"} and set_mail(staff, inbox.address).status_code == 400
