"""The lobby, as fragments."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from accounts.models import Friendship, User
from games.history import present
from games.matches import attendance
from games.models import Match, Seat
from games.models.match import MatchQuerySet
from games.people import online

from .asides import alerts
from .fragments import Fragment

LISTED_TABLES = 50
LISTED_PLAYERS = 30
SIZES = {"two": (2, 2), "few": (3, 4), "many": (5, 8)}


@dataclass(frozen=True, slots=True)
class Filters:
    victory: str = ""
    claims: str = ""
    size: str = ""
    company: str = ""

    def __bool__(self) -> bool:
        return self != Filters()


def lobby(user: User, filters: Filters) -> dict[str, Fragment]:
    return {
        "alerts": alerts(user, "lobby/alerts.html"),
        "mine": _mine(user),
        "tables": _tables(user, filters),
        "online": _online(user),
    }


def _mine(user: User) -> Fragment:
    unfinished = Match.objects.filter(seats__user=user, seats__resigned=False)
    matches = unfinished.exclude(status=Match.Status.OVER).prefetch_related("seats__user")
    rows = [(match, present.waits_for(match, user)) for match in matches.order_by("-created_at")]
    return Fragment("lobby/mine.html", {"rows": sorted(rows, key=lambda row: not row[1])})


def _tables(user: User, filters: Filters) -> Fragment:
    tables = _filtered(Match.objects.advertised_to(user), user, filters)
    tables = tables.listed().order_by("-created_at")
    attended = attendance.attended_within(attendance.UNLISTED)
    return Fragment(
        "lobby/tables.html",
        {
            "waiting": list(tables.filter(attended, status=Match.Status.WAITING)[:LISTED_TABLES]),
            "playing": list(
                tables.filter(status=Match.Status.PLAYING, spectators=True)[:LISTED_TABLES]
            ),
            "filtered": bool(filters),
        },
    )


def _filtered(tables: MatchQuerySet, user: User, filters: Filters) -> MatchQuerySet:
    wanted = Q()
    if filters.victory:
        wanted &= Q(victory=filters.victory)
    if filters.claims:
        wanted &= Q(claims=filters.claims)
    if filters.size:
        wanted &= Q(seat_count__range=SIZES[filters.size])
    if filters.company:
        friends = Seat.objects.filter(user__in=Friendship.objects.friends_of(user))
        wanted &= Q(Exists(friends.filter(match=OuterRef("pk"))))
    return tables.filter(wanted)


def _online(user: User) -> Fragment:
    players = online.online_for(user)
    listed = list(players[:LISTED_PLAYERS])
    more = players.count() - len(listed) if len(listed) == LISTED_PLAYERS else 0
    return Fragment("lobby/online.html", {"players": listed, "more": more})
