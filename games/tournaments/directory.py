"""Pages of tournaments: a reader's own, the public ones, and a series' past weeks."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, When

from accounts.models import Sanction, User
from games import clock
from games.models import Entry, Round, Series, Tournament
from games.models.tournament import DECLINED, SOONEST_FIRST, UNFINISHED

from .series import REGULAR_WEEKS

PAGE_SIZE = 20
FEW = 4
DEALT = Exists(Round.objects.filter(tournament=OuterRef("pk")))
HAS_LATER_WEEK = Exists(
    Tournament.objects.filter(series=OuterRef("series"), number__gt=OuterRef("number"))
)


class Row(NamedTuple):
    tournament: Tournament
    when: datetime | None
    players: int
    winners: list[str]
    own: Entry | None  # the reader's
    series: Series | None  # if it is the latest week of one


class Page(NamedTuple):
    rows: list[Row]
    number: int
    has_next: bool


def mine(user: User) -> QuerySet[Tournament]:
    """What they run or have entered, and the latest week of any series that they lately came to."""
    entries = user.entries.exclude(status=Entry.Status.REMOVED).exclude(DECLINED)
    recent = entries.filter(
        tournament__series=OuterRef("series"),
        tournament__number__gte=OuterRef("number") - REGULAR_WEEKS,
    )
    known = Tournament.objects.open_to(user).filter(series__in=entries.values("tournament__series"))
    followed = known.filter(~HAS_LATER_WEEK, Exists(recent))
    ids = user.tournaments.values("pk").union(entries.values("tournament"), followed.values("pk"))
    # A week that was never played is of no interest once there is another.
    own = Tournament.objects.letting_in(user).filter(pk__in=ids).filter(Q(DEALT) | ~HAS_LATER_WEEK)
    in_play_first = Case(When(status=Tournament.Status.PLAYING, then=0), default=1)
    return own.order_by(F("ended_at").desc(nulls_first=True), in_play_first, *SOONEST_FIRST, "pk")


def coming(user: User) -> QuerySet[Tournament]:
    """Those in play are among them, since a latecomer may still enter."""
    return _public(user).filter(UNFINISHED).order_by(*SOONEST_FIRST)


def finished(user: User) -> QuerySet[Tournament]:
    return _public(user).filter(DEALT, status=Tournament.Status.OVER).order_by("-ended_at", "-id")


def _public(user: User) -> QuerySet[Tournament]:
    public = Tournament.objects.open_to(user).filter(public=True)
    return public.none() if user.is_guest else public


def next_few(user: User) -> Page:
    """Their own that have not ended, and then the soonest public ones."""
    own = list(mine(user).filter(UNFINISHED).values_list("pk", flat=True)[:FEW])
    public = coming(user).exclude(pk__in=own).values_list("pk", flat=True)[: FEW - len(own)]
    chosen = Tournament.objects.filter(pk__in=[*own, *public])
    return page(chosen.order_by(*SOONEST_FIRST), 1, user.pk)


def past_weeks(series: Series, reader: User | None) -> QuerySet[Tournament]:
    """One that was called off ahead of its time is left out, as a skipped one is."""
    weeks = Tournament.objects.letting_in(reader).filter(series=series)
    held = weeks.filter(Q(DEALT) | Q(day__isnull=False))
    return held.exclude(status=Tournament.Status.OPEN).order_by("-number")


def page(tournaments: QuerySet[Tournament], number: int, reader_id: int | None) -> Page:
    """Nothing is counted but what is shown, so it costs the same however many there are."""
    start = (number - 1) * PAGE_SIZE
    every = tournaments.annotate(was_dealt=DEALT).prefetch_related("series")
    found: list[Tournament] = list(every[start : start + PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    title_all(shown)
    entries = Entry.objects.filter(tournament__in=shown)
    expected = Q(status__in=Entry.IN, tournament__ended_at=None)  # Afterwards, some never came.
    taking_part = entries.filter(expected | Q(rank__isnull=False))
    players = dict(taking_part.values_list("tournament").annotate(Count("pk")))
    own = {entry.tournament_id: entry for entry in entries.filter(user=reader_id or 0)}
    outdone = Tournament.objects.filter(HAS_LATER_WEEK, pk__in=[each.pk for each in shown])
    past = set(outdone.values_list("pk", flat=True))
    winners = defaultdict(list)
    for entry in entries.filter(rank=1).select_related("user").order_by("pk"):
        winners[entry.tournament_id].append(entry.label)
    rows = [
        Row(
            each,
            _when(each),
            players.get(each.pk, 0),
            winners[each.pk],
            own.get(each.pk),
            None if each.pk in past else each.series,
        )
        for each in shown
    ]
    return Page(rows, number, has_next=len(found) > PAGE_SIZE)


def title_all(shown: list[Tournament]) -> None:
    """Work out their titles in one query, which each would otherwise make for itself."""
    sanctions = Sanction.objects.in_force(clock.now())
    organisers = {each.organiser_id for each in shown}
    silenced = set(sanctions.filter(user__in=organisers).values_list("user", flat=True))
    for each in shown:
        each.shown_title = "" if each.organiser_id in silenced else each.title


def _when(tournament: Tournament) -> datetime | None:
    """It may have been started, or called off, before its start time."""
    return min(filter(None, [tournament.starts_at, tournament.ended_at]), default=None)
