import json
import threading
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import reverse

from frenetic import push_settings
from games import tasks
from games.models import Delivery, PushSubscription
from games.notifications import devices, vapid
from games.people import deletion
from games.rooms import invitations
from tests.accounts.post_office import read_settings
from tests.notifications.push_service import CURVE, Device, decode, encode, point
from tests.notifications.tables import awaited, slow_table
from tests.tables import PASSWORD, open_table, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_turn_reaches_each_device_at_once_and_encrypted(service, table, reader, phone, after):
    laptop = Device(service).subscribe(reader)
    (rival,) = set(table.match.names) - {reader.username}
    rivals_phone = Device(service).subscribe(user(rival))
    after()
    after(minutes=10)
    message = {
        "title": "It is your turn",
        "body": f"With {rival}\nYou have until Friday 4 January, 00:00 (UTC).",
        "path": f"/tables/{table.id}/",
        "tag": table.id,
        "lang": "en",
    }
    assert (phone, laptop, rivals_phone) == ([message], [message], [])
    assert table.id not in str(phone.headers) and b"turn" not in phone.body


def test_it_lives_no_longer_than_the_turn_and_replaces_the_last(phone, after):
    after()
    first = phone.headers
    after(hours=60)
    assert (first["TTL"], phone.headers["TTL"]) == (str(24 * 3600), str(12 * 3600))
    assert first["Topic"] == phone.headers["Topic"]


def test_an_invitation_to_a_live_table_is_soon_stale(service, after):
    phone = Device(service).subscribe(user("Bo"))
    invitations.invite(open_table(1, seat_count=2).id, user("Ada"), "Bo")
    after()
    assert (phone.titles, phone.headers["TTL"]) == (["Ada invites you to play"], "600")


def test_the_longest_message_fits(service, after):
    names = [chr(0x1F400 + n) * 20 for n in range(8)]
    table = slow_table(8, names=names, title="🐉" * 40)
    phone = Device(service).subscribe(awaited(table))
    after()
    assert "🐉" * 40 in phone[0]["body"]


def test_only_the_device_that_failed_is_retried(service, reader, phone, after):
    laptop = Device(service).subscribe(reader)
    phone.answers = [(503, {}), (429, {"Retry-After": "1200"})]
    after()
    after(seconds=59)
    assert phone.attempts == 1
    after(seconds=1)
    after(minutes=19)
    assert (phone.attempts, phone) == (2, [])
    after(minutes=1)
    assert phone.titles == laptop.titles == ["It is your turn"]


@pytest.mark.parametrize(
    ("asked", "minutes"), [("9" * 400, 480), ("soon", 1), ("-5", 1)], ids=range(3)
)
def test_a_strange_retry_after(phone, after, clock, asked, minutes):
    phone.answers = [(429, {"Retry-After": asked})]
    after()
    assert Delivery.objects.get().due_at == clock.now + timedelta(minutes=minutes)


def test_a_service_that_never_answers_is_left_and_retried(phone, after, settings):
    settings.PUSH_TIMEOUT, released = 0.05, threading.Event()
    phone.on_arrival = lambda: released.wait(20)
    after()
    assert (phone, Delivery.objects.get().attempts) == ([], 1)
    released.set()


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_gets_no_more(service, reader, phone, after, status):
    laptop = Device(service).subscribe(reader)
    phone.answers = [(status, {})]
    after()
    after(hours=58)
    assert (phone.attempts, len(laptop)) == (1, 2)
    asked = phone.client.get(reverse("push")).json()
    assert (asked["wanted"], asked["endpoint"]) == (True, None)  # so its next visit renews it


def test_microsofts_throttling_is_waited_out(phone, after, clock):
    phone.answers = [(406, {"Retry-After": "Tue, 01 Jan 2030 00:15:00 GMT"})]
    after()
    after(minutes=14)
    assert phone.attempts == 1
    after(minutes=1)
    assert len(phone) == 1


def test_a_token_is_reused_at_its_own_service():
    tokens = [vapid.authorization(f"https://{name}.example") for name in "aab"]
    assert tokens[0] == tokens[1] != tokens[2]


@pytest.mark.parametrize(
    ("site", "sender", "contact"),
    [
        ("https://village.example:8443", "", "https://village.example"),
        ("https://localhost", "Inn <inn@village.example>", "mailto:inn@village.example"),
        ("https://192.168.1.5", "webmaster@localhost", "mailto:nobody@example.org"),
        ("", "inn@pi.local", "mailto:nobody@example.org"),
    ],
)
def test_the_tokens_contact_is_never_a_private_name(settings, site, sender, contact):
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = site, sender
    claims = vapid.authorization("https://push.example").split(".")[1]
    assert json.loads(decode(claims))["sub"] == contact


@pytest.mark.parametrize("status", [307, 400, 403])
def test_a_redirect_or_a_refusal_ends_only_that_push(service, phone, after, status, caplog):
    elsewhere = Device(service)
    phone.answers = [(status, {"Location": elsewhere.endpoint})]
    after()
    after(hours=58)
    assert (phone.titles, elsewhere.attempts) == (["Your time is running out"], 0)
    assert str(status) in caplog.text and phone.endpoint not in caplog.text


def log_out(phone, reader):
    phone.client.post("/accounts/logout/")
    assert not PushSubscription.objects.exists()


def expire(phone, reader):
    Session.objects.update(expire_date="2000-01-01T00:00Z")


def reset_the_password(phone, reader):
    reader.set_password("another one entirely")
    reader.save()


def log_in_as_another(phone, reader):
    phone.client.force_login(user("Hal"))


def turn_off(phone, reader):
    phone.client.post("/notifications/push/stop/")


def turn_off_from_elsewhere(phone, reader):
    laptop = Client()
    laptop.force_login(reader)
    laptop.post("/notifications/push/stop/", {"others": ""})


def delete_the_account(phone, reader):
    deletion.delete_account(reader)


@pytest.mark.parametrize(
    "end",
    [
        *(log_out, expire, reset_the_password, log_in_as_another),
        *(turn_off, turn_off_from_elsewhere, delete_the_account),
    ],
)
def test_a_subscription_ends_and_takes_its_retries_with_it(reader, phone, after, end):
    phone.answers = [(503, {})]
    after()
    end(phone, reader)
    after(minutes=1)
    assert phone.attempts == 1
    assert not PushSubscription.objects.exists() and not Delivery.objects.exists()


def test_changing_the_password_keeps_only_that_device(service, reader, phone, after):
    stolen = Device(service).subscribe(reader)
    change = {"oldpassword": PASSWORD, "password1": "rally the elves"}
    assert phone.client.post(reverse("account_change_password"), change).status_code == 302
    after()
    assert (len(phone), stolen.attempts) == (1, 0)


def test_a_browser_that_passes_to_another_player_gets_nothing_of_the_first(phone, after):
    phone.answers = [(503, {})]
    after()
    phone.subscribe(user("Hal"))
    after(minutes=1)
    assert (phone, PushSubscription.objects.get().user) == ([], user("Hal"))


def test_tidying_drops_subscriptions_whose_logins_expired(service, reader, phone):
    expire(phone, reader)
    laptop = Device(service).subscribe(reader)
    tasks.tidy()
    assert PushSubscription.objects.get().endpoint == laptop.endpoint


def test_one_for_each_login_and_ten_for_each_player(service, reader, phone):
    Device(service).subscribe(reader, phone.client)
    assert PushSubscription.objects.get().endpoint != phone.endpoint
    newest = [Device(service).subscribe(reader).endpoint for _ in range(devices.MOST)]
    assert [row.endpoint for row in PushSubscription.objects.order_by("pk")] == newest


def test_which_services_are_known(settings, monkeypatch):
    """Only the text is judged: nothing is stored or sent."""
    monkeypatch.delenv("PUSH_SERVICES", raising=False)
    settings.PUSH_SERVICES = push_settings.services()
    known = [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ]
    unknown = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.other.example/a",
        "https://fcm.googleapis.com@other.example/a",
        "https://other.example/.push.apple.com/a",
        "https://other.example\\.push.apple.com/a",
        "https://fcm-googleapis.com/a",
        "https://fcm.googleapis.com/a\nb",
    ]
    assert list(filter(devices.is_known_service, known + unknown)) == known


def test_a_service_that_is_not_allowed_is_refused_and_never_called(phone, after, settings):
    settings.PUSH_SERVICES = []
    answer = phone.client.post("/notifications/push/", phone.fields)
    assert answer.status_code == 400 and "push service" in answer.json()["error"]
    after()
    assert (phone.attempts, PushSubscription.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    "bad",
    [
        {"p256dh": encode(b"\4" + bytes(64))},
        {"p256dh": "é"},
        {"auth": "abc"},
        {"auth": ""},
        {"endpoint": "\0"},
        {"endpoint": "x" * 3000},
    ],
    ids=lambda bad: repr(bad)[:24],
)
def test_a_bad_subscription_is_refused_and_the_good_one_kept(phone, bad):
    answer = phone.client.post("/notifications/push/", phone.fields | bad)
    assert answer.status_code == 400 and answer.json()["error"]
    assert phone.client.get("/notifications/push/").json()["endpoint"] == phone.endpoint


def test_the_key_follows_from_the_secret_key_unless_one_is_given(settings):
    first = vapid.public_key()
    assert vapid.public_key() == first
    settings.SECRET_KEY = "another"
    assert vapid.public_key() != first

    own = ec.generate_private_key(CURVE)
    given = encode(own.private_numbers().private_value.to_bytes(32))
    settings.VAPID_PRIVATE_KEY = read_settings(VAPID_PRIVATE_KEY=given)["VAPID_PRIVATE_KEY"]
    assert vapid.public_key() == encode(point(own))


@pytest.mark.parametrize("name", ["VAPID_PRIVATE_KEY", "PUSH_SERVICES"])
def test_a_bad_setting_stops_the_start_without_being_quoted(name):
    with pytest.raises(ImproperlyConfigured, match=name) as refused:
        read_settings(**{name: "hush-hush"})
    assert "hush" not in str(refused.value)
