"""Tournaments in a lobby, and on a profile."""

from django.db.models import F, QuerySet

from accounts.models import User
from games.models import Entry, Tournament

SHOWN = 6


def in_lobby(reader: User) -> list[Tournament]:
    """Their own first, and then the soonest."""
    unfinished = Tournament.objects.listed_for(reader).exclude(status=Tournament.Status.OVER)
    own = {*reader.entries.exclude(tournament__status="over").values_list("tournament", flat=True)}
    soonest = unfinished.order_by(F("starts_at").asc(nulls_first=True), "created_at")
    mine = [*soonest.filter(pk__in=own) | soonest.filter(organiser=reader)]
    return [*mine, *soonest.exclude(pk__in=[each.pk for each in mine])[:SHOWN]]


def trophies(player: User, reader: User) -> QuerySet[Entry]:
    """A link to a private tournament would be an invitation, so only its people see those."""
    known = Tournament.objects.listed_for(reader)
    won = player.entries.filter(rank__lte=3, tournament__in=known).select_related("tournament")
    return won.order_by("-tournament__ended_at")[: 2 * SHOWN]
