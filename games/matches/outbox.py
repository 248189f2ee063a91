"""Writing notifications. Call these inside the transaction that makes the news."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import User
from games import background, clock
from games.models import Club, Match, Notification, Tournament

from . import announce, jobs

Kind = Notification.Kind

BETWEEN_REPORTS = timedelta(minutes=30)


def awaited(match: Match, user_id: int, starts: datetime, runs_low: datetime | None) -> None:
    """The times are those at which the player's clock starts, and is 80% spent."""
    Notification.objects.bulk_create(
        Notification(user_id=user_id, match=match, kind=kind, due_at=due_at)
        for kind, due_at in ((Kind.TURN, starts), (Kind.DEADLINE, runs_low))
        if due_at
    )
    _post_after_commit()


def clock_moved(match: Match, user_id: int, starts: datetime, runs_low: datetime) -> None:
    """A holiday began or ended. What has already been said is not said again."""
    unsaid = match.notifications.filter(user=user_id, due_at__gt=clock.now())
    for kind, due_at in ((Kind.TURN, starts), (Kind.DEADLINE, runs_low)):
        unsaid.filter(kind=kind).update(due_at=due_at)


def no_longer_awaited(match: Match, user_id: int) -> None:
    match.notifications.filter(user=user_id, kind__in=[Kind.TURN, Kind.DEADLINE]).delete()


def invited(match: Match, user_id: int) -> None:
    """They are notified once for each table, however often they are asked."""
    match.notifications.get_or_create(
        user_id=user_id, kind=Kind.INVITATION, defaults={"due_at": clock.now()}
    )
    _post_after_commit()


def ended(match: Match, user_ids: Iterable[int]) -> None:
    for user_id in user_ids:
        match.notifications.create(user_id=user_id, kind=Kind.ENDED, due_at=clock.now())
        announce.user_changed(user_id)
    _post_after_commit()


def tournament_news(
    tournament: Tournament,
    topic: Notification.Topic,
    user_ids: Collection[int],
    due_at: datetime | None,
    details: Mapping[str, object],
) -> None:
    tournament.notifications.filter(topic=topic, user__in=user_ids).delete()
    news = {"kind": Kind.TOURNAMENT, "topic": topic, "details": details}
    Notification.objects.bulk_create(
        Notification(user_id=user_id, tournament=tournament, due_at=due_at or clock.now(), **news)
        for user_id in user_ids
    )
    if due_at is None:
        for user_id in user_ids:
            announce.user_changed(user_id)
        _post_after_commit()


def club_news(club: Club, topic: Notification.ClubTopic, user_ids: Iterable[int | None]) -> None:
    """It replaces their last news on this topic."""
    readers = {pk for pk in user_ids if pk}
    club.notifications.filter(topic=topic, user__in=readers).delete()
    news = {"kind": Kind.TOURNAMENT, "topic": topic, "due_at": clock.now()}
    Notification.objects.bulk_create(Notification(user_id=pk, club=club, **news) for pk in readers)
    for pk in readers:
        announce.user_changed(pk)
    _post_after_commit()


def reported(moderators: Iterable[User]) -> None:
    """Tell those who were not told lately, so that a flood of reports is no flood of mail."""
    now = clock.now()
    for moderator in moderators:
        unread = moderator.notifications.filter(kind=Kind.REPORT, read_at=None)
        if not unread.filter(due_at__gt=now - BETWEEN_REPORTS).exists():
            moderator.notifications.create(kind=Kind.REPORT, due_at=now)
            announce.user_changed(moderator.pk)
    _post_after_commit()


def seen(match_id: str, user_id: int) -> None:
    """The player is looking at the table, so there is nothing to tell them."""
    now = clock.now()
    told = Notification.objects.filter(match=match_id, user=user_id, due_at__lte=now)
    told.filter(read_at=None).update(read_at=now)


def _post_after_commit() -> None:
    """This only makes it prompt, since the sweep would find whatever is due."""
    transaction.on_commit(lambda: background.enqueue(jobs.POST))
