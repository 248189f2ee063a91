"""Keeping a club's night in step with the club's members. Call with the night locked."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q, QuerySet

from games import clock
from games.models import BigScreen, Entry, Member, Tournament
from games.models.tournament import DECLINED

from . import news

ASKED_AHEAD = timedelta(days=3)  # of the start
# News that is due at once waits this long, so that a night made by mistake can be put right.
SECOND_THOUGHTS = timedelta(minutes=1)


def planned(night: Tournament) -> None:
    """Call when a week has been made, or its plan or time has changed. A repeat is harmless."""
    if night.club_id is None:
        return
    if night.members_only:
        strangers = night.entries.exclude(member__status=Member.Status.IN).exclude(user=None)
        members = Member.objects.current().filter(club=night.club_id, user__isnull=False)
        withdraw(night, strangers.exclude(user__in=members.values("user")))
        weeks = Q(tournament=night) | Q(tournament__series=night.series_id or 0)
        BigScreen.objects.filter(weeks).exclude(user__in=members.values("user")).delete()
    night.notifications.filter(topic=news.Topic.NIGHT, due_at__gt=clock.now()).delete()
    ask(night)


def moved_to_another_week(night: Tournament) -> None:
    """Those who could not come on the old day are asked again, along with all the others."""
    if night.club_id is None:
        return
    declined = night.entries.filter(DECLINED)
    declined.filter(helps=False).delete()
    declined.update(member=None)
    night.notifications.filter(topic=news.Topic.NIGHT).delete()
    planned(night)


def ask(night: Tournament, only: Collection[int] | None = None) -> None:
    """Ask the members whether they are coming, unless they have been asked."""
    asked = night.notifications.filter(topic=news.Topic.NIGHT).values_list("user", flat=True)
    readers = news.members(night, only) - news.declined(night) - {night.organiser_id, *asked}
    soonest = clock.now() + SECOND_THOUGHTS
    due = max(soonest, night.starts_at - ASKED_AHEAD) if night.starts_at else soonest
    news.tell(night, news.Topic.NIGHT, readers, at=due)


def withdraw(night: Tournament, entries: QuerySet[Entry]) -> None:
    """They may no longer come. Any points are kept, and so is a removal from this night."""
    chosen = night.entries.filter(pk__in=list(entries.values_list("pk", flat=True)))
    night.notifications.filter(user__in=chosen.values("user")).delete()
    chosen.exclude(Q(status=Entry.Status.REMOVED) | Q(placings__isnull=False)).delete()
    chosen.filter(status__in=Entry.IN).update(status=Entry.Status.OUT)
    chosen.update(helps=False, status_before="")
