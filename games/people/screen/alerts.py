"""What waits for a reader: notices, invitations, a rating's change, and their inbox.

Most people have nothing waiting. One query finds those of a batch who may have, and only they are
asked about further.
"""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import Friendship, SiteSettings, User
from games import clock
from games.history import inbox
from games.models import Admission, Match, Notice, Notification, RatingChange, Round, Seat
from games.moderation import notices
from games.notifications import in_site
from games.pages.fragments import Fragment
from games.rooms import invitations

SHOWN_ALERTS = 5


def alerts(reader: User, template: str) -> Fragment:
    return alerts_for([reader], template)[reader.pk]


def alerts_for(
    readers: Collection[User], template: str, here: Match | None = None
) -> dict[int, Fragment]:
    """By user id. `here` is the table that they have open, from `Match.objects.listed()`."""
    found: dict[int, dict[str, Any]] = {reader.pk: {} for reader in readers}
    for reader in _those_with(
        readers,
        Notice.objects.filter(user=OuterRef("pk"), read_at=None),
        Admission.objects.filter(user=OuterRef("pk"), status=Admission.Status.INVITED),
        Friendship.objects.filter(asked=OuterRef("pk"), accepted=False),
    ):
        requests = Friendship.objects.filter(asked=reader, accepted=False)
        found[reader.pk] = {
            "notices": tuple(notices.unread(reader).order_by("-pk")[:SHOWN_ALERTS]),
            "invitations": tuple(invitations.awaiting(reader).exclude(match=here)[:SHOWN_ALERTS]),
            "friend_requests": 0 if here else requests.count(),
        }
    if here and here.origin == Match.Origin.TOURNAMENT and _next_round_is_held(here):
        for context in found.values():
            context["on_hold"] = True
    if here and here.ended_at:
        for reader in readers:
            found[reader.pk] |= _result(here, reader)
    return {pk: Fragment(template, context) for pk, context in found.items()}


def inbox_link(reader: User) -> Fragment:
    return inbox_links([reader])[reader.pk]


def inbox_links(readers: Collection[User]) -> dict[int, Fragment]:
    """By user id."""
    found: dict[int, dict[str, int]] = {reader.pk: {} for reader in readers}
    for reader in _those_with(
        readers,
        Seat.objects.filter(user=OuterRef("pk"), due_at__isnull=False),
        Notification.objects.filter(user=OuterRef("pk"), read_at=None, due_at__lte=clock.now()),
    ):
        count = inbox.awaiting(reader).count()
        found[reader.pk] = {"count": count, "unread": not count and in_site.has_news(reader)}
    return {pk: Fragment("parts/inbox_link.html", context) for pk, context in found.items()}


def _those_with(readers: Collection[User], *subqueries: QuerySet[Any]) -> list[User]:
    """The readers for whom any of those subqueries finds a row."""
    users = User.objects.filter(pk__in=[reader.pk for reader in readers])
    ids = set(users.filter(reduce(or_, map(Exists, subqueries))).values_list("pk", flat=True))
    return [reader for reader in readers if reader.pk in ids]


def _next_round_is_held(match: Match) -> bool:
    has_next = Q(tournament__has_final=True) | Q(number__lt=F("tournament__round_count"))
    own = Round.objects.filter(has_next, placings__match=match, is_final=False)
    return own.filter(tournament__paused_until__gt=clock.now()).exists()


def _result(match: Match, reader: User) -> dict[str, object]:
    """How a finished match counted for them."""
    if (seat := match.seat_of(reader)) is None:
        return {"annulled": match.annulled_at}
    changes = RatingChange.objects.filter(seat=seat)
    may_keep = reader.is_guest and match.origin != Match.Origin.LESSON  # History has no lessons.
    return {
        "annulled": match.annulled_at,
        "rating_change": changes.first() if match.rated and match.settled_at else None,
        "unearned": seat.unearned,
        "to_keep": may_keep and SiteSettings.current().takes_sign_ups and match.id,
    }
