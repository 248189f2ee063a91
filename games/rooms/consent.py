"""Nobody is dealt in who has gone away, or who has not seen the table's terms."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games import clock
from games.models import Match, Seat

GONE = timedelta(seconds=30)
UNSEEN = ""  # the terms of a table that someone comes to by a code, or a bare invitation


def agrees(match: Match, seen: str | None) -> bool:
    """`seen` is the `agreement_mark` of the terms that they were shown. None takes any."""
    if seen == UNSEEN:
        return not (match.rated or match.turn_hours)  # they can read them, and get up
    return seen in (None, match.agreement_mark)


def holdouts(match: Match) -> QuerySet[Seat]:
    return match.seats.filter(agreed=False)


def ask_afresh(match: Match) -> None:
    """The host has changed the terms. A program takes any, as it cannot be asked."""
    match.seats.update(ready=False)
    match.seats.filter(user__is_program=False).update(agreed=Q(user=match.host_id))


def gone() -> Q:
    """A condition on the seats of waiting rooms. Over days, nobody need be there."""
    dealt_since = Seat.objects.filter(
        user=OuterRef("user"),
        started_at__gt=OuterRef("seen_at"),
        match__status=Match.Status.PLAYING,
        match__turn_hours=0,
        resigned=False,
    )
    left = Q(seen_at__lte=clock.now() - GONE) | Q(Exists(dealt_since))
    return left & Q(match__turn_hours=0, user__is_program=False)


def lapsed_seats(match_id: str) -> QuerySet[Seat]:
    """Those that were taken for a game now, and are held only while their players stay."""
    for_now = Q(matchmade=True) | Q(match__origin=Match.Origin.REMATCH)
    return Seat.objects.filter(gone(), for_now, match=match_id)


def attended() -> Exists:
    """A condition on matches: someone who sits there has not gone."""
    seats = Seat.objects.filter(match=OuterRef("pk")).exclude(user=None)
    return Exists(seats.exclude(gone()))
