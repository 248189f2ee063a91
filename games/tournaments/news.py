"""Telling a tournament's people something: on the site, and by mail and push as they prefer.

Call these inside the transaction that makes the news. `games.notifications.tournament_news` has
each topic's words, and says for how long it is true.
"""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import Q

from accounts.models import Block
from games.matches import outbox
from games.models import Entry, Member, Notification, Tournament
from games.models.tournament import DECLINED

Topic = Notification.Topic


def concerned(tournament: Tournament) -> set[int]:
    """The ids of its organiser and helpers, and of whoever is entered or has played."""
    involved = Q(status__in=Entry.IN) | Q(helps=True) | Q(placings__isnull=False)
    entries = tournament.entries.filter(involved).exclude(status=Entry.Status.REMOVED)
    return {pk for pk in (tournament.organiser_id, *entries.values_list("user", flat=True)) if pk}


def members(night: Tournament, only: Collection[int] | None = None) -> set[int]:
    """The ids of its club's members who could come, whatever they have answered."""
    if night.club_id is None:
        return set()
    able = Member.objects.current().filter(club=night.club_id, user__is_program=False)
    if only is not None:
        able = able.filter(user__in=only)
    if not night.table.welcomes_guests:
        able = able.filter(user__is_guest=False)
    if night.organiser:
        able = able.exclude(user__in=Block.objects.estranged_from(night.organiser))
    removed = night.entries.filter(status=Entry.Status.REMOVED).exclude(user=None)
    return set(able.exclude(user__in=removed.values("user")).values_list("user", flat=True))


def declined(night: Tournament) -> set[int]:
    """The ids of those who are not coming, and so need no news of this night."""
    said_no = night.entries.filter(DECLINED).values_list("user", flat=True)
    return set(said_no) if night.club_id else set()


def _still_welcome(night: Tournament, readers: set[int]) -> set[int]:
    """Someone who has left its club hears no more, unless they have entered again as a visitor."""
    ties = Member.objects.filter(club=night.club_id or "")
    if night.members_only:
        placed = night.entries.filter(member__status=Member.Status.IN).values_list("user")
        return readers & {pk for (pk,) in ties.current().values_list("user").union(placed)}
    back = night.entries.filter(status__in=Entry.IN, tournament__ended_at=None).exclude(user=None)
    gone = ties.filter(status__in=[Member.Status.LEFT, Member.Status.REMOVED])
    return readers - set(gone.exclude(user__in=back.values("user")).values_list("user", flat=True))


def tell(
    tournament: Tournament,
    topic: Topic,
    user_ids: Iterable[int | None] | None = None,
    *,
    at: datetime | None = None,
    **details: str | int,
) -> None:
    """Tell everyone concerned, or only those named. It replaces their last news on this topic.

    It is held back until `at`. The details are stored for the topic's words to use.
    """
    readers = concerned(tournament) if user_ids is None else {pk for pk in user_ids if pk}
    if tournament.club_id and readers:
        readers = _still_welcome(tournament, readers)
    outbox.tournament_news(tournament, topic, readers, at, details)
