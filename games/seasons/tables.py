"""A season's table. It is read afresh from its nights' ranks, so every correction is in it.

Whoever has a rank at one of its nights is in it: a visitor too, and someone who has since left or
deleted their account. Only someone whom the club removed before the season ended is left out, and
they still count towards the size of each night that they played.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from games import clock
from games.models import Club, Entry, Member, Placing, Season, Tournament
from games.models.tournament import UNFINISHED

from . import scoring
from .scoring import Score

WEEK = timedelta(weeks=1)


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
    begun = club.seasons.filter(first_day__lte=club.day_of(clock.now()))
    return begun.first() or club.seasons.last()


def dated(club: Club) -> QuerySet[Any]:
    """Its nights, each with the moment `at` that gives it its day, as in `holding`."""
    return club.nights.annotate(at=Coalesce("began_at", "starts_at", "ended_at"))


def nights_in(season: Season) -> QuerySet[Any]:
    return dated(season.club).filter(at__gte=season.begins_at, at__lt=season.ends_at)


def awaited(season: Season) -> QuerySet[Tournament]:
    """Once its last day has gone, the nights that must end before it can."""
    unfinished = nights_in(season).filter(UNFINISHED)
    return unfinished if clock.now() >= season.ends_at else unfinished.none()


def entered_by_hand(season: Season, member_id: int) -> set[str]:
    """The ids of the nights at which they sat at a real table."""
    real = Placing.objects.filter(entry__member=member_id, real_table__isnull=False)
    own = real.filter(round__tournament__in=nights_in(season).values("pk"))
    return set(own.values_list("round__tournament", flat=True))


def of(season: Season) -> Table:
    nights = _nights(season)
    removed = {"status": Member.Status.REMOVED, "since__lt": season.ends_at}
    played = season.club.members.filter(pk__in={pk for night in nights for pk in night.scores})
    members = played.exclude(**removed).select_related("user").in_bulk()
    earned = _earned(nights, members)
    earlier = _earned([night for night in nights if night.day <= nights[-1].day - WEEK], members)
    before = {each.player: each.rank for each in scoring.standings(earlier, season.best)}
    rows = [
        Row(
            rank,
            members[pk],
            scoring.as_points(tenths),
            len(earned[pk]),
            before[pk] - rank if pk in before else None,
            bool(before) and pk not in before,
        )
        for rank, pk, tenths in scoring.standings(earned, season.best)
    ]
    return Table(season, nights, rows)


def _nights(season: Season) -> list[Night]:
    over = nights_in(season).filter(status=Tournament.Status.OVER)
    began = dict(over.order_by("at", "pk").values_list("pk", "at"))
    ranked = Entry.objects.filter(tournament__in=began, rank__isnull=False).order_by("-rank")
    ranks = defaultdict(list)
    for night_id, member_id, rank in ranked.values_list("tournament", "member", "rank"):
        ranks[night_id].append((member_id, rank))
    found = []
    for night_id, at in began.items():
        if scores := scoring.scores(rank for _, rank in ranks[night_id]):
            # If two records of one night have been merged, the better comes last, and is kept.
            own = {member_id: scores[rank] for member_id, rank in ranks[night_id] if member_id}
            found.append(Night(night_id, season.club.day_of(at), own))
    return found


def _earned(nights: list[Night], members: dict[int, Member]) -> dict[int, list[int]]:
    earned = defaultdict(list)
    for night in nights:
        for member_id, score in night.scores.items():
            earned[member_id].append(score.tenths)
    return {pk: tenths for pk, tenths in earned.items() if pk in members}
