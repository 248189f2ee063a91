"""What each topic of a club's news says, for how long it is true, and where it leads."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Member, Notification, Takeover, Webhook

Topic = Notification.ClubTopic


class News(NamedTuple):
    words: StrOrPromise
    is_true: Callable[[Member], object]  # given the reader's tie to the club
    route: str = "club"


NEWS = {
    Topic.ASKED: News(
        _("Someone asks to join your club"), lambda tie: tie.runs and tie.club.requests().exists()
    ),
    Topic.LET_IN: News(_("You were let into a club"), lambda tie: tie.is_in),
    Topic.DECLINED: News(
        _("Your request to join a club was declined"), lambda tie: not (tie.is_in or tie.asked_at)
    ),
    Topic.REMOVED: News(
        _("You were removed from a club"), lambda tie: tie.status == Member.Status.REMOVED
    ),
    Topic.APPOINTED: News(_("You are now an organiser of your club"), lambda tie: tie.runs),
    Topic.HANDED_ON: News(_("You are now the owner of your club"), lambda tie: tie.owns),
    Topic.CHAMPION: News(_("You are the season’s champion"), lambda tie: tie.titles.exists()),
    Topic.TAKEOVER_ASKED: News(
        _("Someone asks to take over a record"),
        lambda tie: tie.runs and Takeover.objects.filter(member__club=tie.club_id).exists(),
        "club_records",
    ),
    Topic.TAKEOVER_APPROVED: News(_("The record that you asked for is yours"), bool),
    Topic.TAKEOVER_DECLINED: News(_("Your request for a record was declined"), bool),
    Topic.CLOSED: News(_("Your club has closed"), lambda tie: tie.is_in),
    Topic.WEBHOOK_STOPPED: News(
        _("Your club’s webhook has stopped working"),
        lambda tie: (
            tie.runs and Webhook.objects.filter(club=tie.club_id, status__in=Webhook.STOPPED)
        ),
        "club_webhook",
    ),
}


def of(notification: Notification) -> News:
    return NEWS[Topic(notification.topic)]


def headline(notification: Notification) -> str:
    """Empty once it is untrue."""
    news = of(notification)
    tie = Member.objects.filter(club=notification.club_id, user=notification.user_id).first()
    return str(news.words) if tie and news.is_true(tie) else ""
