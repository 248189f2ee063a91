"""Tournaments in a lobby, and on a profile."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, Value, When

from accounts.models import Sanction, User
from games import clock
from games.models import Entry, Tournament
from games.models.tournament import DECLINED, SOONEST_FIRST, UNFINISHED


class Listed(NamedTuple):
    id: str
    organiser: int | None
    title: str  # It is empty while the organiser is muted or barred.
    status: Tournament.Status
    next_round_at: datetime | None
    is_live: bool
    is_held: bool


class Trophy(NamedTuple):
    tournament_id: str
    title: str  # as a `Listed` one's
    rank: int
    won_at: datetime


def public(most: int) -> list[Listed]:
    """The index `tournament_listed` holds these in order, so no others are read."""
    return _unfinished(Q(public=True), most)


def own(user_ids: Collection[int]) -> dict[int, list[Listed]]:
    """The unfinished tournaments that each of these users organises or has entered."""
    unfinished = Tournament.objects.filter(UNFINISHED)
    organised = unfinished.filter(organiser__in=user_ids).values_list("pk", "organiser")
    entries = Entry.objects.filter(user__in=user_ids, tournament__ended_at=None).exclude(DECLINED)
    entered = entries.values_list("tournament", "user")
    people, found = defaultdict(list), defaultdict(list)
    for tournament_id, user_id in organised.union(entered):
        people[tournament_id].append(user_id)
    for tournament in _unfinished(Q(pk__in=people)) if people else ():
        for user_id in people[tournament.id]:
            found[user_id].append(tournament)
    return found


def _unfinished(which: Q, most: int | None = None) -> list[Listed]:
    silenced = Exists(Sanction.objects.in_force(clock.now()).filter(user=OuterRef("organiser")))
    soonest = Tournament.objects.filter(which, UNFINISHED).order_by(*SOONEST_FIRST)
    found: Iterable[Any] = soonest.annotate(silenced=silenced)[:most]
    return [
        Listed(
            each.id,
            each.organiser_id,
            "" if each.silenced else each.title,
            Tournament.Status(each.status),
            each.next_round_at,
            each.is_live,
            bool(each.next_round_at and each.paused_until and each.paused_until > clock.now()),
        )
        for each in found
    ]


def trophies(player: User, reader: User) -> list[Trophy]:
    """Newest first. A link to a private tournament is an invitation, so only its people see it."""
    known = Tournament.objects.listed_for(reader).filter(pk=OuterRef("tournament"))
    organiser = OuterRef("tournament__organiser")
    silenced = Exists(Sanction.objects.in_force(clock.now()).filter(user=organiser))
    won = player.entries.filter(Exists(known), rank__lte=3).order_by("-tournament__ended_at")
    title = Case(When(silenced, then=Value("")), default="tournament__title")
    rows = won.values_list("tournament", title, "rank", "tournament__ended_at")
    return [Trophy(*row) for row in rows]
