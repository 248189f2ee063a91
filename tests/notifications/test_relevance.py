"""What is not sent, or not yet."""

from datetime import datetime, time, timedelta

import pytest

from accounts.models import Block, User
from games import tasks
from games.engine import commands as c
from games.matches import holidays, outages, outbox, presence, settlement
from games.models import Delivery, Notification, NotificationPreferences, Pulse
from games.notifications import in_site
from games.rooms import invitations, one_press, waiting
from tests.notifications.push_service import Device
from tests.notifications.tables import awaited, prefer, slow_table, take_turn
from tests.tables import open_table, sanction, start_table, user

pytestmark = pytest.mark.usefixtures("db", "clock")

TURN, REMINDER = "It is your turn", "Your time is running out"


def look(table, reader, looking=True):
    presence.renew(table.match.seat_of(reader), "tab", 0, looking=looking)


REASONS = {
    "moved": lambda table, reader: take_turn(table),
    "looking": look,
    "saw the table": lambda table, reader: outbox.seen(table.id, reader.pk),
    "saw the inbox": lambda table, reader: in_site.mark_read(reader),
    "banned": lambda table, reader: sanction(reader.username, "ban"),
    "closed": lambda table, reader: User.objects.update(is_active=False),
    "resigned": lambda table, reader: table.play(table.state.awaited, c.Resign()),
}


@pytest.mark.parametrize("reason", REASONS)
def test_each_attempt_checks_again(inbox, table, reader, phone, after, clock, reason):
    phone.answers = [(503, {})]
    after()
    assert Delivery.objects.count() == 2
    clock.advance(minutes=5)
    REASONS[reason](table, reader)
    after()
    assert (inbox, phone, Delivery.objects.count()) == ([], [], 0)


def test_a_tab_in_the_background_or_a_mute_stops_nothing(table, reader, phone, after):
    look(table, reader, looking=False)
    sanction(reader.username, "mute")
    after()
    assert phone.titles == [TURN]


def test_trading_quick_turns_brings_no_mail(inbox, table, reader, after):
    for _ in range(8):
        after(minutes=2)
        take_turn(table)
    assert not inbox
    after(minutes=5)
    assert len(inbox) == 1


def test_seeing_the_turn_does_not_cancel_the_reminder(table, reader, phone, after):
    outbox.seen(table.id, reader.pk)
    after()
    after(hours=58)
    assert phone.titles == [REMINDER]


@pytest.mark.parametrize(("reminders", "sent"), [(True, REMINDER), (False, TURN)])
def test_a_turn_and_its_reminder_never_arrive_together(reader, phone, after, reminders, sent):
    prefer(reader, push_deadline=reminders)
    after(hours=58)
    assert phone.titles == [sent]


def test_nothing_is_sent_once_the_deadline_has_passed(inbox, phone, after):
    after(hours=72)
    assert (inbox, phone, Delivery.objects.count()) == ([], [], 0)


def test_a_reminder_waits_out_an_outage_and_gives_the_new_deadline(phone, after, clock):
    after(hours=57)
    outages.beat()
    after(hours=20)
    assert phone.titles == [TURN]
    outages.beat()
    after(minutes=1)
    assert phone.titles == [TURN]
    clock.advance(minutes=35)
    Pulse.objects.update(beat_at=clock.now)
    after()
    assert phone.titles == [TURN, REMINDER]
    assert "Friday 4 January, 20:00" in phone[1]["body"]


def test_holiday_puts_the_reminder_off(reader, phone, after):
    after()
    holidays.switch(reader, on=True)
    after(days=5)
    holidays.switch(reader, on=False)
    after(hours=57)
    assert phone.titles == [TURN]
    after(hours=1)
    assert phone.titles == [TURN, REMINDER]


@pytest.mark.parametrize("channel", ["mail", "push"])
def test_each_switch_governs_one_kind_on_one_channel(inbox, reader, phone, after, channel):
    prefer(reader, **{f"{channel}_turn": False})
    after(minutes=5)
    assert (len(inbox), len(phone)) == ((0, 1) if channel == "mail" else (1, 0))
    after(hours=58)
    assert (len(inbox), len(phone)) == ((1, 2) if channel == "mail" else (2, 1))


@pytest.mark.parametrize("change", ["declined", "blocked", "started"])
def test_a_stale_invitation_is_not_sent(service, after, change):
    phone, room = Device(service).subscribe(user("Cy")), open_table(2, seat_count=3, turn_hours=24)
    invitations.invite(room.id, user("Ada"), "Cy")
    match change:
        case "declined":
            invitations.decline(room.id, user("Cy"))
        case "blocked":
            Block.objects.create(blocker=user("Cy"), blocked=user("Ada"))
        case "started":
            waiting.join(room.id, user("Dee"))
    after()
    assert phone.attempts == 0


def test_one_player_cannot_flood_another_with_invitations(service, after):
    phone = Device(service).subscribe(user("Cy"))
    for name in ["Ada"] * 8 + ["Bo"]:
        room = open_table(1, names=[name], seat_count=2)
        invitations.invite(room.id, user(name), "Cy")
        after()
        room.delete()
    assert [title.split()[0] for title in phone.titles] == ["Ada"] * 6 + ["Bo"]


@pytest.mark.parametrize(("looking", "sent"), [(True, []), (False, ["Ada wants a rematch"])])
def test_a_rematch_is_not_pushed_to_someone_still_at_the_table(service, after, looking, sent):
    table = start_table().play(0, c.Resign())
    phone = Device(service).subscribe(user("Bo"))
    look(table, user("Bo"), looking)
    one_press.rematch(table.id, user("Ada"))
    after()
    assert phone.titles == sent


@pytest.mark.parametrize(
    ("zone", "hours", "dealt", "sent"),
    [
        ("Asia/Seoul", (22, 8), "2030-01-01T12:59Z", "2030-01-01T12:59Z"),
        ("Asia/Seoul", (22, 8), "2030-01-01T13:00Z", "2030-01-01T23:00Z"),
        ("Asia/Kathmandu", (22, 8), "2030-01-01T23:07:30Z", "2030-01-02T02:15Z"),
        ("", (9, 17), "2030-01-01T08:59Z", "2030-01-01T08:59Z"),
        ("", (9, 17), "2030-01-01T16:20Z", "2030-01-01T17:00Z"),
        # The clocks go forward, so the night is short and 02:00 never comes. Then they go back.
        ("America/New_York", (22, 8), "2030-03-10T04:00Z", "2030-03-10T12:00Z"),
        ("America/New_York", (22, 2), "2030-03-10T06:20Z", "2030-03-10T07:00Z"),
        ("America/New_York", (22, 2), "2030-11-03T05:20Z", "2030-11-03T07:00Z"),
    ],
)
def test_quiet_hours_hold_it_until_they_end(service, after, clock, zone, hours, dealt, sent):
    clock.now = datetime.fromisoformat(dealt)
    reader = awaited(slow_table())
    User.objects.update(time_zone=zone)
    prefer(reader, quiet=True, quiet_from=time(hours[0]), quiet_until=time(hours[1]))
    phone = Device(service).subscribe(reader)
    after()
    while held := Delivery.objects.first():
        assert held.attempts == 0 and held.due_at > clock.now
        clock.now = held.due_at
        after()
    assert (phone.titles, clock.now) == ([TURN], datetime.fromisoformat(sent))


def test_what_went_stale_in_the_night_is_not_sent(inbox, table, reader, phone, after):
    prefer(reader, quiet=True)
    after(hours=1)
    take_turn(table)
    after(hours=8)
    assert (inbox, phone, Delivery.objects.count()) == ([], [], 0)


def test_switching_quiet_hours_off_lets_it_go(inbox, reader, after):
    prefer(reader, quiet=True)
    after(hours=1)
    assert not inbox
    prefer(reader, quiet=False)
    after(minutes=15)
    assert len(inbox) == 1


def test_the_page_saves_preferences_and_a_mistake_loses_nothing(inbox, reader, client):
    client.force_login(reader)
    chosen = {"mail_ended": "on", "push_turn": "on", "quiet": "on", "quiet_from": "23:30"}
    for until, error in (
        ("23:30", "Choose two different times."),
        ("25:00", "Enter a valid time."),
    ):
        page = client.post("/notifications/", chosen | {"quiet_until": until}).text
        assert error in page and 'value="23:30"' in page and page.count(" checked") == 3
    assert not NotificationPreferences.of(reader).quiet

    client.post("/notifications/", chosen | {"quiet_until": "07:00"})
    saved = NotificationPreferences.of(reader)
    assert (saved.mail_ended, saved.mail_turn, saved.push_turn) == (True, False, True)
    assert (saved.quiet, saved.quiet_from, saved.quiet_until) == (True, time(23, 30), time(7))


def test_a_site_without_mail_holidays_the_mail_switches_alone(reader, client):
    client.force_login(reader)
    assert "mail_turn" not in client.get("/notifications/").text
    client.post("/notifications/", {"quiet_from": "22:00", "quiet_until": "08:00"})
    saved = NotificationPreferences.of(reader)
    assert (saved.mail_turn, saved.push_turn) == (True, False)


def test_old_news_is_not_sent_and_is_cleared_but_a_waiting_turn_stays(service, after, clock):
    phone = Device(service).subscribe(user("Bo"))
    settlement.settle(slow_table().play(0, c.Resign()).id)
    slow_table(names=["Cy", "Dee"])
    after(days=30)
    tasks.tidy()
    assert (phone.attempts, Notification.objects.count()) == (0, 3)
    clock.now += timedelta(seconds=1)
    tasks.tidy()
    assert {row.kind for row in Notification.objects.all()} == {"turn", "deadline"}
