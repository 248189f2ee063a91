"""The tables that members open for their club, outside its nights."""

from django.db.models import Q

from accounts.models import User
from games.models import Club, Match
from games.models.match import MatchQuerySet
from games.rooms import attendance

MOST_LISTED = 12
UNFINISHED = (Match.Status.WAITING, Match.Status.PLAYING)


def open_to(club: Club, user: User) -> MatchQuerySet:
    """Those at which this member may sit or watch. A rematch keeps its seats for who played."""
    waiting = attendance.is_listed() & ~Q(origin=Match.Origin.REMATCH)
    watchable = Q(status=Match.Status.PLAYING, spectators=True, turn_hours=0)
    own = Q(pk__in=user.seats.unfinished().values("match"))
    tables = Match.objects.filter(waiting | watchable | own, club=club, status__in=UNFINISHED)
    if user.is_guest:
        tables = tables.filter(bars_guests=False, rated=False, turn_hours=0)
    return tables.exclude(origin=Match.Origin.TOURNAMENT).open_to(user)


def listed(club: Club, user: User) -> list[Match]:
    """Those that are waiting come first."""
    unfinished = Match.objects.filter(club=club, status__in=UNFINISHED)
    if not unfinished.exclude(origin=Match.Origin.TOURNAMENT).exists():
        return []  # as is usual, and the full query takes far longer to build
    return list(open_to(club, user).listed().order_by("-status", "-created_at")[:MOST_LISTED])
