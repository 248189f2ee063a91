"""The tables that members open for their club, outside its nights."""

from django.db.models import Q

from accounts.models import User
from games.models import Club, Match
from games.models.match import MatchQuerySet
from games.rooms import attendance

MOST_LISTED = 12


def open_to(club: Club, user: User) -> MatchQuerySet:
    """Those at which this member may sit or watch. A rematch keeps its seats for who played."""
    waiting = attendance.is_listed() & ~Q(origin=Match.Origin.REMATCH)
    watchable = Q(status=Match.Status.PLAYING, spectators=True, turn_hours=0)
    unfinished = Q(status__in=[Match.Status.WAITING, Match.Status.PLAYING])
    own = Q(pk__in=user.seats.unfinished().values("match"))
    tables = Match.objects.filter(unfinished, waiting | watchable | own, club=club)
    if user.is_guest:
        tables = tables.filter(bars_guests=False, rated=False, turn_hours=0)
    return tables.exclude(origin=Match.Origin.TOURNAMENT).open_to(user)


def listed(club: Club, user: User) -> list[Match]:
    """Those that are waiting come first."""
    return list(open_to(club, user).listed().order_by("-status", "-created_at")[:MOST_LISTED])
