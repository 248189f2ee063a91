import re
from datetime import timedelta
from importlib import import_module
from itertools import pairwise

import pytest
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core import signing
from django.test import Client
from django.utils.translation import get_language

from accounts.models import User
from games.engine import commands as c
from games.matches import settlement
from games.models import Delivery, NotificationPreferences
from games.notifications import email, queue, unsubscribing, wording
from games.rooms import invitations
from tests.accounts.post_office import SITE, Inbox, send_through
from tests.notifications.tables import awaited, confirm_address, slow_table
from tests.processes import free_port
from tests.tables import PASSWORD, open_table, sanction, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def subjects(inbox):
    return [mail["Subject"].strip() for mail in inbox]


def test_a_turn_is_mailed_once_after_its_grace_and_then_the_reminder(inbox, table, reader, after):
    after(minutes=4, seconds=59)
    assert not inbox
    after(seconds=1)
    after(hours=57)
    (mail,) = inbox
    (rival,) = set(table.match.names) - {reader.username}
    assert mail.recipients == ["reader@village.example"]
    assert mail.text.startswith(
        f"Hello, {reader.username}.\n\nIt is your turn.\nWith {rival}\n"
        f"You have until Friday 4 January, 00:00 (UTC).\n\n{SITE}/tables/{table.id}/\n"
    )
    after(minutes=30, seconds=59)
    assert len(inbox) == 1
    after(seconds=1)  # 80% of 72 hours
    assert subjects(inbox) == ["It is your turn", "Your time is running out"]
    assert not Delivery.objects.exists()


def test_an_invitation_and_an_ending(inbox, after):
    bo = confirm_address(user("Bo"))
    room = open_table(1, seat_count=3, turn_hours=24, title="Cheap potions here")
    invitations.invite(room.id, user("Ada"), "bo")
    after(minutes=1)
    assert inbox.link() == f"/tables/{room.id}/" and "potions" not in inbox[0].text

    table = slow_table().play(0, c.Resign())
    settlement.settle(table.id)
    after(minutes=1)
    assert subjects(inbox) == ["Ada invites you to play", "First place, not counted"]
    assert inbox.link() == f"/matches/{table.id}/"
    assert bo.notifications.count() == 2


@pytest.mark.parametrize(
    ("zone", "until"),
    [
        ("America/Los_Angeles", "Thursday 3 January, 16:00 (PST)"),
        ("Asia/Kathmandu", "Friday 4 January, 05:45 (UTC+0545)"),
    ],
)
def test_the_deadline_is_in_the_readers_zone(inbox, reader, after, zone, until):
    User.objects.update(time_zone=zone)
    after(minutes=5)
    assert until in inbox[0].text


@pytest.mark.parametrize(
    ("chosen", "browser", "hello", "day"),
    [("es", "ko", "Hola", "viernes"), ("", "ko-KR,en;q=0.5", "안녕", "금요일")],
)
def test_it_is_in_the_language_chosen_or_else_the_browsers(
    inbox, reader, after, chosen, browser, hello, day
):
    User.objects.update(language=chosen)
    login = {"login": reader.username, "password": PASSWORD}
    Client().post("/accounts/login/", login, headers={"Accept-Language": browser})
    before = get_language()
    after(minutes=5)
    assert hello in inbox[0].text and day in inbox[0].text
    assert get_language() == before


@pytest.mark.parametrize("name", ["<b>&'\"{{ x }}%s", "=?utf-8?q?Admin?=", "지훈", "שלום"])
def test_a_name_stays_text(inbox, after, name):
    confirm_address(user("Bo"))
    invitations.invite(open_table(1, names=[name], seat_count=2).id, user(name), "Bo")
    after(minutes=1)
    assert re.sub("[\u2060\u2068\u2069]", "", subjects(inbox)[0]) == f"{name} invites you to play"
    assert name in inbox[0].text and inbox[0].get_content_type() == "text/plain"


def test_mail_says_the_same_whatever_the_cards(inbox, table, reader, after):
    after(minutes=5)
    table.arrange("H1 H2 H3 H4 POTION", "B9 B8 E7 O2 SKULL", turn_of=table.state.awaited)
    reader.notifications.update(posted=False)
    after()
    assert inbox[0].text == inbox[1].text


def test_only_a_confirmed_address_gets_any(inbox, reader, after):
    after()
    EmailAddress.objects.update(verified=False)
    after(minutes=5)
    after(hours=58)
    assert not inbox and not Delivery.objects.exists()


def test_a_site_without_mail_queues_none(reader, after):
    after()
    assert reader.notifications.filter(posted=True) and not Delivery.objects.exists()


def test_a_failed_send_is_retried(inbox, reader, after, settings):
    send_through(settings, f"smtp://127.0.0.1:{free_port()}")
    after(minutes=5)
    send_through(settings, f"smtp://{inbox.address}")
    inbox.refusal = "451 Try later"
    after(minutes=1)
    inbox.refusal = None
    after(minutes=4)
    assert (inbox, Delivery.objects.get().attempts) == ([], 2)
    after(minutes=1)
    assert subjects(inbox) == ["It is your turn"] and not Delivery.objects.exists()


def test_retries_back_off_and_end(inbox, reader, after, clock, caplog):
    inbox.refusal, tried = "451 Try later", []
    after()
    while delivery := Delivery.objects.first():
        clock.now = delivery.due_at
        tried.append(clock.now)
        after()
    waits = [(later - earlier) / timedelta(minutes=1) for earlier, later in pairwise(tried)]
    assert waits == [1, 5, 15, 60, 180, 480]
    assert "Gave up" in caplog.text and "village.example" not in caplog.text


@pytest.mark.parametrize(("answer", "kept"), [("550 No such user", 0), ("450 Greylisted", 1)])
def test_a_recipient_refused_for_good_is_not_retried(request, monkeypatch, after, answer, kept):
    async def refuse(*_):
        return answer

    monkeypatch.setattr(Inbox, "handle_RCPT", staticmethod(refuse), raising=False)
    inbox, _ = map(request.getfixturevalue, ["inbox", "reader"])
    after(minutes=5)
    assert (inbox, Delivery.objects.count()) == ([], kept)


def test_one_that_is_broken_does_not_hold_up_the_rest(inbox, reader, after, monkeypatch, caplog):
    confirm_address(awaited(slow_table(names=["Cy", "Dee"])), "other@village.example")
    usual = wording.of
    monkeypatch.setattr(wording, "of", lambda row: 1 / 0 if row.user == reader else usual(row))
    after(minutes=5)
    assert [mail.recipients for mail in inbox] == [["other@village.example"]]
    assert Delivery.objects.get().attempts == 1 and not queue.is_busy()
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_one_click_stops_all_mail_with_no_login(inbox, reader, phone, after):
    after(minutes=5)
    assert inbox[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    raw = dict(inbox[0].raw_items())["List-Unsubscribe"]  # providers do not decode it
    link = re.fullmatch(rf"<({SITE}/\S+)>", raw.strip())[1]
    assert link in inbox[0].text

    provider, path = Client(enforce_csrf_checks=True), link.removeprefix(SITE)
    assert "Stop these emails?" in provider.get(path).text
    assert NotificationPreferences.of(reader).mail_turn
    for _ in range(2):
        answer = provider.post(path, {"List-Unsubscribe": "One-Click"})
        assert (answer.status_code, "Emails stopped" in answer.text) == (200, True)
    after(hours=58)
    assert (len(inbox), len(phone)) == (1, 2)


def test_a_long_link_is_not_encoded(inbox, reader, after, settings):
    settings.SITE_URL = f"https://{'a-long-name.' * 5}example"
    after(minutes=5)
    raw = dict(inbox[0].raw_items())["List-Unsubscribe"]
    assert raw.strip() == f"<{unsubscribing.link(reader)}>"


def test_a_link_stops_only_its_own_readers_mail_even_if_they_are_banned(client):
    ada, bo = user("Ada"), user("Bo")
    link = unsubscribing.link(ada)
    for wrong in (link.replace(f"/{ada.pk}.", f"/{bo.pk}."), f"{link[:-5]}/", "/unsubscribe/é%00/"):
        assert client.post(wrong).status_code == 404
    sanction("Ada", "ban")
    client.force_login(ada)
    client.post(link)
    assert [NotificationPreferences.of(each).mail_ended for each in (ada, bo)] == [False, True]
    ada.delete()
    assert "This link does not work" in Client().get(link).text


def test_a_link_stops_nothing_once_its_reader_has_left_that_address(client, reader):
    old = unsubscribing.link(reader)
    waiting = EmailAddress.objects.create(user=reader, email="new@village.example")
    assert client.get(old).status_code == 200
    get_adapter().confirm_email(client.get("/rules/").wsgi_request, waiting)
    assert "an address that its account no longer has" in client.post(old).text
    assert NotificationPreferences.of(reader).mail_turn
    client.post(unsubscribing.link(reader))
    assert not NotificationPreferences.of(reader).mail_turn


def test_a_link_from_an_earlier_release_works_until_the_address_changes(client):
    def released_link(player):
        signer = signing.Signer(salt="games.notifications.unsubscribe", sep=".")
        return f"/unsubscribe/{signer.sign(str(player.pk))}/"

    stays, moves, returns = map(user, ("Ada", "Bo", "Cy"))
    confirm_address(stays, "ada@village.example")
    confirm_address(moves, "bo@village.example")
    NotificationPreferences.objects.create(user=stays, quiet=True)
    import_module("games.migrations.0017_unsubscribe_by_address").note_addresses(apps, None)
    EmailAddress.objects.filter(user=moves).update(email="new@village.example")
    confirm_address(returns)

    players = (stays, moves, returns)
    assert [client.post(released_link(each)).status_code for each in players] == [200, 404, 404]
    assert [NotificationPreferences.of(each).mail_turn for each in players] == [False, True, True]
    assert NotificationPreferences.of(stays).quiet


def test_the_unsubscribe_header_is_not_folded(reader, inbox, settings):
    story = wording.of(reader.notifications.get(kind="turn"))
    sent = email.prepare(story).args[0].message().as_bytes(linesep="\r\n")
    (line,) = re.findall(rb"List-Unsubscribe:.*", sent)
    assert len(line) > 78 and line.endswith(b"/>\r")
