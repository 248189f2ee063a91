"""Notifications as the site shows them."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from accounts.models import User
from games import clock
from games.matches import announce
from games.models import Notification
from games.rooms import invitations

from . import wording
from .wording import Kind, Story

SHOWN = 20
KEPT = timedelta(days=30)

_NEWS = (Kind.INVITATION, Kind.ENDED, Kind.TOURNAMENT, Kind.REPORT)


def recent(user: User) -> list[Story]:
    """The newest notification for each match or topic, newest first.

    A reminder therefore replaces its turn's.
    """
    rows = _current(user).select_related("match").prefetch_related("match__seats__user")
    latest: dict[object, Story] = {}
    for row in rows.order_by("-due_at", "-pk")[: 2 * SHOWN]:
        about = (row.match_id, row.tournament_id, row.club_id, row.topic)
        if about not in latest and (story := wording.of(row)):
            latest[about] = story
    return list(latest.values())[:SHOWN]


def unread(user: User) -> QuerySet[Notification]:
    """Turns and reminders are left out, since the inbox already counts their matches."""
    return _current(user).filter(read_at=None, kind__in=_NEWS)


def has_news(user: User) -> bool:
    """Whether any unread news would be shown. That of a tournament or report may be stale."""
    return any(row.match_id or wording.of(row) for row in unread(user)[:SHOWN])


def mark_read(user: User) -> None:
    """Call after `recent`, so that the page can still show which were new."""
    now = clock.now()
    if user.notifications.filter(due_at__lte=now, read_at=None).update(read_at=now):
        announce.user_changed(user.pk)


def mark_reports_read(moderator: User) -> None:
    if moderator.notifications.filter(kind=Kind.REPORT, read_at=None).update(read_at=clock.now()):
        announce.user_changed(moderator.pk)


def forget_old() -> None:
    """Only news is deleted. A turn's notice stays until the move, which a holiday may put off."""
    old = Notification.objects.filter(due_at__lt=clock.now() - KEPT)
    old.filter(kind__in=_NEWS).delete()


def _current(user: User) -> QuerySet[Notification]:
    due = user.notifications.filter(due_at__lte=clock.now())
    if not user.is_staff:  # They may have been staff when it was made.
        due = due.exclude(kind=Kind.REPORT)
    wanted = ~Q(kind=Kind.INVITATION)
    # Every page of a club's member may come here, and the invitations are slow to ask for.
    if due.filter(kind=Kind.INVITATION).exists():
        wanted |= Q(match__in=invitations.awaiting(user).values("match"))
    return due.filter(wanted)
