"""A player's matches, as a reader may see them."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.engine import Ending
from games.models import Match, Seat
from games.models.match import MatchQuerySet

_CUT_SHORT = (Ending.ABANDONED, Ending.ABORTED)


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    VOID = "void"  # abandoned, aborted or annulled
    PLAYING = "playing"  # or still being scored


@dataclass(frozen=True, slots=True)
class Search:
    opponent: User | str | None = None  # or a bot's name
    result: str = ""
    pace: str = ""
    victory: str = ""
    since: date | None = None
    until: date | None = None


def played(player: User, reader: User, search: Search) -> MatchQuerySet:
    """Newest first."""
    matches = Match.objects.all() if reader == player else Match.objects.visible_to(reader)
    seats = player.seats.all()
    wanted = Q(started_at__isnull=False)
    void = Q(annulled_at__isnull=False) | Q(ending__in=_CUT_SHORT)
    match search.result:
        case Outcome.WON:
            seats, wanted = seats.filter(place=1), wanted & ~void
        case Outcome.LOST:
            seats, wanted = seats.filter(place__gt=1), wanted & ~void
        case Outcome.VOID:
            wanted &= void
        case Outcome.PLAYING:
            wanted &= Q(settled_at=None) & ~void
    if rival := search.opponent:
        who = Q(user=rival) if isinstance(rival, User) else Q(bot_name=rival)
        wanted &= Q(Exists(Seat.objects.filter(who, match=OuterRef("pk")).exclude(user=player)))
    if search.pace:
        wanted &= Q(turn_hours=0) if search.pace == Match.Pace.LIVE else Q(turn_hours__gt=0)
    if search.victory:
        wanted &= Q(victory=search.victory)
    if search.since:
        wanted &= Q(started_at__gte=_dawn(search.since))
    if search.until:
        wanted &= Q(started_at__lt=_dawn(search.until + timedelta(days=1)))
    return matches.filter(wanted, pk__in=seats.values("match")).order_by("-started_at", "pk")


def outcome(match: Match, seat: Seat) -> Outcome:
    if match.annulled_at or match.ending in _CUT_SHORT:
        return Outcome.VOID
    if seat.place is None:
        return Outcome.PLAYING
    return Outcome.WON if seat.place == 1 else Outcome.LOST


def _dawn(day: date) -> datetime:
    """In the reader's time zone."""
    return timezone.make_aware(datetime.combine(day, time.min))
