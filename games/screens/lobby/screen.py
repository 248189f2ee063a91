"""The lobby, as fragments."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Exists, F, OuterRef, Q, When

from accounts.models import Friendship, User
from games.engine import ClaimMode, Controller
from games.history import present
from games.models import Match, Seat
from games.models.match import MatchQuerySet
from games.people import online
from games.rooms import attendance
from games.screens.chat_and_alerts import alerts, inbox_link
from games.screens.fragments import Fragment

from .rows import rows

LISTED_TABLES = 50
LISTED_PLAYERS = 30
OWN_OVER_DAYS = 3  # of matches in play, and again of waiting rooms
SIZES = {"two": (2, 2), "few": (3, 4), "many": (5, 8)}


@dataclass(frozen=True, slots=True)
class Filters:
    pace: str = ""
    victory: str = ""
    claims: str = ""
    size: str = ""
    company: str = ""

    def __bool__(self) -> bool:
        return self != Filters()


def lobby(user: User, filters: Filters) -> dict[str, Fragment]:
    news = {"alerts": alerts(user, "lobby/alerts.html"), "inbox": inbox_link(user)}
    return news | unannounced(user) | open_tables(user, filters)


def unannounced(user: User) -> dict[str, Fragment]:
    """What changes with no word to the lobby: whose turn it is, and who is online."""
    return {"mine": _mine(user), "online": _online(user)}


def open_tables(user: User, filters: Filters) -> dict[str, Fragment]:
    return {"tables": _tables(user, filters)}


def _mine(user: User) -> Fragment:
    """A live table cannot wait, so it comes before any in correspondence."""
    seats = user.seats.filter(resigned=False).exclude(match__status=Match.Status.OVER)
    urgent_first = seats.order_by(
        F("due_at").asc(nulls_last=True),
        Case(When(controller=Controller.STAND_IN, then=0), default=1),
        "-match__created_at",
        "pk",
    )
    live: list[str] = []
    playing: list[str] = []
    filling: list[str] = []
    for match_id, hours, status in urgent_first.values_list(
        "match", "match__turn_hours", "match__status"
    ):
        over_days = filling if status == Match.Status.WAITING else playing
        (over_days if hours else live).append(match_id)

    shown = [*live, *playing[:OWN_OVER_DAYS], *filling]
    matches = Match.objects.titled().prefetch_related("seats__user").in_bulk(shown)
    own = [_own_row(matches[pk], user) for pk in shown if pk in matches]
    folded = set(filling[OWN_OVER_DAYS:])
    return Fragment(
        "lobby/mine.html",
        {
            "rows": sorted((r for r in own if r[0].id not in folded), key=lambda r: not r[1]),
            "folded": [row for row in own if row[0].id in folded],
            "in_inbox": len(playing) if len(playing) > OWN_OVER_DAYS else 0,
        },
    )


def _own_row(match: Match, user: User) -> tuple[Match, bool, datetime | None]:
    seat = match.seat_of(user)
    return match, present.waits_for(match, user), seat.due_at if seat else None


def _tables(user: User, filters: Filters) -> Fragment:
    tables = _filtered(Match.objects.advertised_to(user), user, filters)
    tables = tables.order_by("turn_hours", "-created_at")
    waiting = tables.filter(status=Match.Status.WAITING)
    live = waiting.filter(attendance.attended_within(attendance.UNLISTED)).paced(Match.Pace.LIVE)
    over_days = waiting.paced(Match.Pace.CORRESPONDENCE)
    playing = tables.filter(status=Match.Status.PLAYING, spectators=True)
    return Fragment(
        "lobby/tables.html",
        {
            "waiting": rows(live, LISTED_TABLES) + rows(over_days, LISTED_TABLES),
            "playing": rows(playing, LISTED_TABLES),
            "filtered": bool(filters),
        },
    )


def _filtered(tables: MatchQuerySet, user: User, filters: Filters) -> MatchQuerySet:
    wanted = Q()
    if filters.victory:
        wanted &= Q(victory=filters.victory)
    if filters.claims:
        racing = Q(claims=ClaimMode.RACE, turn_hours=0)  # over days they are always sealed
        wanted &= racing if filters.claims == ClaimMode.RACE else ~racing
    if filters.size:
        wanted &= Q(seat_count__range=SIZES[filters.size])
    if filters.company:
        friends = Seat.objects.filter(user__in=Friendship.objects.friends_of(user))
        wanted &= Q(Exists(friends.filter(match=OuterRef("pk"))))
    return (tables.paced(filters.pace) if filters.pace else tables).filter(wanted)


def _online(user: User) -> Fragment:
    players = online.online_for(user)
    listed = list(players[:LISTED_PLAYERS])
    more = players.count() - len(listed) if len(listed) == LISTED_PLAYERS else 0
    return Fragment("lobby/online.html", {"players": listed, "more": more})
