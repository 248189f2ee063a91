"""Telling moderators that a report is waiting."""

import pytest

from games.models import Notification, Report
from games.moderation import reports
from games.notifications import in_site
from tests.accounts.steps import device_of
from tests.moderation.cases import moderator, reported
from tests.notifications.push_service import Device
from tests.notifications.tables import confirm_address
from tests.tables import sanction, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def told():
    return sorted(
        Notification.objects.filter(kind="report").values_list("user__username", flat=True)
    )


def test_a_moderator_hears_in_the_site_by_push_and_by_mail_with_no_words_quoted(
    service, inbox, after
):
    warden = confirm_address(moderator())
    phone = Device(service).subscribe(warden)
    reported("You toad", note="So rude")
    assert in_site.unread(warden).exists()
    after(minutes=1)
    assert (phone.titles, phone[0]["path"]) == (["A new report is waiting"], "/admin/games/report/")
    assert inbox.link() == "/admin/games/report/" and "Open reports: 1" in inbox[0].text
    assert not any(word in inbox[0].text + str(phone) for word in ("toad", "rude", "Bo"))
    assert "A new report is waiting" in device_of(warden).get("/inbox/").text


def test_a_flood_is_one_message_until_they_have_looked(clock):
    warden = moderator()
    reported(), reported("Again")
    assert told() == ["Warden"]
    device_of(warden).get("/admin/games/report/")
    assert not in_site.unread(warden).exists()
    reports.appeal(sanction("Bo", "mute"), "Sorry")
    assert told() == ["Warden", "Warden"]


def test_only_those_who_may_read_it_are_told():
    moderator(), moderator("Bo"), user("Root", is_staff=True, is_superuser=True)
    user("Clerk", is_staff=True)
    reported(author="Bo")
    assert told() == ["Root"]


def test_nothing_is_sent_once_it_is_dealt_with(inbox, after):
    confirm_address(moderator())
    reported()
    Report.objects.update(status="dismissed")
    after(minutes=1)
    assert inbox == []


def test_only_staff_are_shown_its_switch():
    pages = (device_of(one).get("/notifications/").text for one in (moderator(), user("Ada")))
    assert ["push_report" in page for page in pages] == [True, False]
