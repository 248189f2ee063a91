"""A season's table. It is read afresh from its nights' ranks, so every correction is in it.

Whoever has a rank at one of its nights is in it: a visitor too, and someone who has since left or
deleted their account. Only someone whom the club removed before the season ended is left out, and
they still count towards the size of each night that they played.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from games import clock
from games.models import Club, Entry, Member, Placing, Season, Tournament
from games.models.tournament import UNFINISHED

from . import scoring
from .scoring import Score

WEEK = timedelta(weeks=1)
# Reading the rest of each member and their account would take a third of a large table's time.
_SHOWN = ("club", "typed_name", "status", "role", "user__username", "user__avatar")


class Night(NamedTuple):
    id: str
    day: date  # on which it began, in the club's time zone
    scores: dict[int, Score]  # by member


class Row(NamedTuple):
    rank: int
    member: Member
    points: Decimal
    nights: int  # that they played, counted or not
    # Places gained since a week before the latest night. None if they had no place then.
    moved: int | None
    is_new: bool  # since then, unless everyone is

    @property
    def fell(self) -> int:
        return -(self.moved or 0)


class Line(NamedTuple):
    """One night in a member's total."""

    night: Night
    score: Score
    counts: bool


@dataclass(frozen=True, eq=False)
class Table:
    season: Season
    nights: list[Night]  # those with a result, earliest first
    rows: list[Row]

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.rank == 1]

    @property
    def champions(self) -> list[Row]:
        return self.leaders if self.season.is_over else []

    def row_of(self, member_id: int) -> Row | None:
        return next((row for row in self.rows if row.member.pk == member_id), None)

    def totals_of(self, row: Row) -> list[int]:
        """In tenths, as it stood after each night."""
        earned, totals = [], []
        for night in self.nights:
            if score := night.scores.get(row.member.pk):
                earned.append(score.tenths)
            totals.append(scoring.total(earned, self.season.best))
        return totals

    def lines_of(self, member_id: int) -> list[Line]:
        """Earliest first. Of nights with equal points, the later is dropped."""
        own = [(each, each.scores[member_id]) for each in self.nights if member_id in each.scores]
        best_first = sorted(own, key=lambda pair: -pair[1].tenths)
        counted = {night.id for night, _ in best_first[: self.season.best]}
        return [Line(night, score, night.id in counted) for night, score in own]


def current(club: Club) -> Season | None:
    """The latest that has begun, even if it is over, or else the first to come."""
    seasons, today = list(club.seasons.all()), club.day_of(clock.now())
    begun = (each for each in seasons if each.first_day <= today)
    return next(begun, seasons[-1] if seasons else None)


def on_show(club: Club) -> Table | None:
    """The next season may begin as a champion is named, who stays up until it has a result."""
    if (season := current(club)) is None:
        return None
    table = of(season)
    earlier = club.seasons.filter(first_day__lt=season.first_day)
    return of(last) if not table.rows and (last := earlier.first()) else table


def dated(club: Club) -> QuerySet[Any]:
    """Its nights, each with the moment `at` that gives it its day, as in `holding`."""
    return club.nights.annotate(at=Coalesce("began_at", "starts_at", "ended_at"))


def nights_in(season: Season) -> QuerySet[Any]:
    return dated(season.club).filter(at__gte=season.begins_at, at__lt=season.ends_at)


def awaited(season: Season) -> QuerySet[Tournament]:
    """Once its last day has gone, the nights that must end before it can."""
    unfinished = nights_in(season).filter(UNFINISHED)
    return unfinished if clock.now() >= season.ends_at else unfinished.none()


def entered_by_hand(season: Season) -> QuerySet[Entry]:
    """The ranked entries of those who sat at a real table at any time in the night."""
    real = Placing.objects.filter(entry=OuterRef("pk"), real_table__isnull=False)
    nights = nights_in(season).values("pk")
    return Entry.objects.filter(Exists(real), tournament__in=nights, rank__isnull=False)


def of(season: Season, top: int | None = None, own: Member | None = None) -> Table:
    """With `top`, it has only that many rows, and the reader's `own` if that is further down."""
    nights, earned = _nights(season), defaultdict[int, list[int]](list)
    removed = season.club.members.filter(status=Member.Status.REMOVED, since__lt=season.ends_at)
    left_out = set(removed.values_list("pk", flat=True))

    def add_up(more: Iterable[Night]) -> list[scoring.Standing]:
        for night in more:
            for member_id, score in night.scores.items():
                earned[member_id].append(score.tenths)
        return scoring.standings({pk: earned[pk] for pk in earned.keys() - left_out}, season.best)

    lately = sum(night.day > nights[-1].day - WEEK for night in nights)
    before = {each.player: each.rank for each in add_up(nights[:-lately])}
    standings = add_up(nights[-lately:])
    if top:
        standings[top:] = (each for each in standings[top:] if own and each.player == own.pk)
    named = Member.objects.select_related("user").only(*_SHOWN)
    members = named.in_bulk([each.player for each in standings])
    rows = [
        Row(
            rank,
            members[pk],
            scoring.as_points(tenths),
            len(earned[pk]),
            before[pk] - rank if pk in before else None,
            bool(before) and pk not in before,
        )
        for rank, pk, tenths in standings
        if pk in members  # It may have been merged with another just now.
    ]
    return Table(season, nights, rows)


def _nights(season: Season) -> list[Night]:
    over = nights_in(season).filter(status=Tournament.Status.OVER)
    began = dict(over.order_by("at", "pk").values_list("pk", "at"))
    ranked: QuerySet[Any] = Entry.objects.filter(
        tournament__in=over.values("pk"), rank__isnull=False
    )
    ranks, members = defaultdict(list), defaultdict(list)
    for night_id, member_id, rank in ranked.values_list("tournament", "member", "rank").iterator():
        ranks[night_id].append(rank)
        members[night_id].append(member_id)
    found = []
    for night_id, at in began.items():
        if scores := scoring.scores(ranks[night_id]):
            placed = zip(members[night_id], ranks[night_id], strict=True)
            # An entry with no member counts in the night's size, and for nobody.
            own = {member_id: scores[rank] for member_id, rank in placed if member_id}
            found.append(Night(night_id, season.club.day_of(at), own))
    return found
