"""Keeping a weekly series going, and saying which of its weeks matters now.

A week is locked before its series. `scheduling` has what an organiser does to a series.
"""

from collections.abc import Iterator
from datetime import date, timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from accounts.models import Block, Sanction, User
from games import clock
from games.models import Entry, Member, Series, Tournament
from games.models.tournament import GATHERING, TOO_LATE
from games.rooms.admissions import unused_code

from . import members, news

WEEK = timedelta(weeks=1)
EMPTY_WEEKS = 8  # in a row, after which it rests
REGULAR_WEEKS = 4  # Whoever came in one of this many hears of changes to the series.
RESULT_SHOWN_FOR = timedelta(hours=3)  # before the link leads on to the next week
LONGEST_NIGHT = timedelta(hours=12)
# Start, pressed longer than this before the time, makes an extra night. The week is still held.
SAME_NIGHT = timedelta(hours=24)


def begin(first: Tournament) -> None:
    """Make a tournament that has a start time the first week of a series. The caller saves it."""
    first.series = Series(code=first.code)
    _copy_to_series(first, first.series)


def adopt(week: Tournament) -> None:
    """Make later weeks like this edited one, which is locked and has yet to start."""
    _copy_to_series(week, lock(week))


def _copy_to_series(week: Tournament, series: Series) -> None:
    series.take_plan(week)
    if week.starts_at and not (week.day and week.starts_at == series.start_on(week.day)):
        # Once it has a zone it keeps it, wherever its organiser travels.
        series.time_zone = series.time_zone or (week.organiser.time_zone if week.organiser else "")
        local = week.starts_at.astimezone(series.zone)
        # A skipped week stays skipped, on the new day of the week that is nearest to the old.
        moved_by = timedelta(((local.date() - (week.day or local.date())).days + 3) % 7 - 3)
        today = series.day_of(clock.now())
        skipped = {day + moved_by for day in series.skipped_days if day >= today} - {local.date()}
        series.since, series.hour = local.date(), local.time()
        while series.since - WEEK in skipped:  # so that those can still be put back
            series.since -= WEEK
        series.skipped_days, week.day = skipped, local.date()
    save(series)


def lock(week: Tournament) -> Series:
    week.series = Series.objects.select_for_update(no_key=True).get(pk=week.series_id or 0)
    return week.series


def save(series: Series) -> None:
    series.revision += 1
    series.save()


def latest(series: Series) -> Tournament:
    return series.weeks.order_by("-number")[0]


def current(tournament: Tournament) -> Tournament:
    """The week that its series' link leads to. A tournament that is no series' leads to itself."""
    if tournament.series_id is None:
        return tournament
    recent = Tournament.objects.filter(series=tournament.series_id).order_by("-number")
    newest, *_ = weeks = list(recent[:REGULAR_WEEKS])
    if newest.status == Tournament.Status.OPEN and newest.is_live and newest.takes_check_ins:
        return newest
    return next(filter(_is_tonight, weeks), newest)


def _is_tonight(week: Tournament) -> bool:
    now = clock.now()
    if week.status == Tournament.Status.OPEN:
        return False
    if week.day is None and not week.rounds.exists():  # It was called off ahead of its time.
        return False
    if week.ended_at and now >= week.ended_at + RESULT_SHOWN_FOR:
        return False
    return now < (week.starts_at or week.created_at) + LONGEST_NIGHT


def days_to_come(series: Series) -> Iterator[date]:
    """Its days, skipped or not, that no week has used and that it is not too late for."""
    now = clock.now()
    used = series.weeks.exclude(status=Tournament.Status.OPEN).aggregate(day=Max("day"))["day"]
    day = series.since + max((series.day_of(now) - series.since) // WEEK - 1, 0) * WEEK
    while True:
        if (used is None or day > used) and now < series.start_on(day) + TOO_LATE:
            yield day
        day += WEEK


def passed_over(series: Series, week: Tournament) -> set[date]:
    """The later days that a week has been put off to or beyond. They have no week of their own."""
    if not (week.day and week.starts_at):
        return set()
    weeks = (series.day_of(week.starts_at) - week.day) // WEEK
    return {week.day + n * WEEK for n in range(1, weeks + 1)}


def next_day(series: Series) -> date:
    skipped = series.skipped_days
    return next(day for day in days_to_come(series) if day not in skipped)


def carry_on(week: Tournament) -> None:
    """Call when a week has started or ended, with it locked and saved. It makes the next one."""
    series = lock(week)
    if latest(series) != week:
        return
    _use_day(week, series)
    if not series.is_running:
        return
    if (organiser := next_organiser(week)) is None:
        series.status = Series.Status.STOPPED
        news.tell(week, news.Topic.SERIES_STOPPED, concerned(series))
    elif _is_deserted(series):
        series.status = Series.Status.RESTING
        news.tell(week, news.Topic.SERIES_RESTING, concerned(series))
    else:
        add_week(series, organiser)
    save(series)


def _use_day(week: Tournament, series: Series) -> None:
    """A week uses up its day, unless it was called off or played well ahead of its time."""
    now = clock.now()
    if week.day is None:
        return
    start = week.starts_at or now
    if not week.rounds.exists() and now < start:
        if series.is_running:  # The organiser can then bring it back, like any skipped week.
            series.skipped_days |= {week.day}
            _tell_regulars(week, series, min(week.day, series.day_of(now)))
        week.day = None
    elif now < start - SAME_NIGHT:
        week.day, week.starts_at = None, now
    else:  # It may have been put off until the next week's day.
        week.day = max(week.day, series.day_of(start))
    week.save(update_fields=["day", "starts_at"])


def _tell_regulars(week: Tournament, series: Series, since: date) -> None:
    """Of every week that is skipped. Its own people have been told that this one is called off."""
    days = " ".join(day for day in series.skipped if day >= since.isoformat())
    told = news.concerned(week) | news.members(week)
    news.tell(week, news.Topic.WEEK_SKIPPED, concerned(series) - told, days=days)


def next_organiser(week: Tournament) -> User | None:
    """The same one, or if they are deleted or banned, the helper who has been there longest.

    A club's night stays with those who run the club, and passes first to its owner.
    """
    banned = Sanction.objects.banning(clock.now()).values("user")
    able = User.objects.filter(is_active=True).exclude(pk__in=banned)
    heirs = able.filter(entries__tournament=week, entries__helps=True).order_by("entries__pk")
    if week.club_id:
        able = able.filter(pk__in=week.organisers())
        owner = Member.objects.owners().filter(club=week.club_id, user=OuterRef("pk"))
        heirs = able.order_by(~Exists(owner), "pk")
    return able.filter(pk=week.organiser_id or 0).first() or heirs.first()


def _is_deserted(series: Series) -> bool:
    """A week for which the site was down says nothing of whether anyone would have come."""
    held = series.weeks.filter(day__gte=series.since).exclude(cut_short=Tournament.CutShort.MISSED)
    came = Exists(_comers().filter(tournament=OuterRef("pk")))
    last = held.annotate(came=came).order_by("-number").values_list("came", flat=True)
    return list(last[:EMPTY_WEEKS]) == [False] * EMPTY_WEEKS


def _comers() -> QuerySet[Entry]:
    return Entry.objects.filter(Q(status__in=Entry.IN) | Q(placings__isnull=False))


def add_week(series: Series, organiser: User) -> Tournament:
    """It has the last week's helpers. The caller saves the series."""
    last = latest(series)
    if last.organiser not in (organiser, None):  # A banned organiser's words are not passed on.
        series.title = ""
    week = Tournament(
        series=series, number=last.number + 1, organiser=organiser, code=unused_code()
    )
    week.club_id = last.club_id
    put_on(week, series, next_day(series))
    week.save(force_insert=True)
    helpers = last.entries.filter(helps=True).exclude(user=None).exclude(user=organiser)
    Entry.objects.bulk_create(
        Entry(tournament=week, user_id=user_id, helps=True, status=Entry.Status.OUT)
        for user_id in helpers.order_by("pk").values_list("user", flat=True)
    )
    members.planned(week)
    if organiser != last.organiser:
        news.tell(week, news.Topic.SERIES_HANDED_ON, [organiser.pk])
    return week


def with_next(week: Tournament) -> list[Tournament]:
    """It and, if it has begun, the coming week. A change of helpers is meant for both."""
    later = Tournament.objects.filter(series=week.series_id or 0, number__gt=week.number)
    same = Q(club=week.club_id) if week.club_id else Q(organiser=week.organiser_id)
    return [week, *later.filter(same, status=Tournament.Status.OPEN)]


def put_on(week: Tournament, series: Series, day: date) -> None:
    """Give a week that has yet to start that day, with the usual hour and plan."""
    week.take_plan(series)
    week.day, week.starts_at = day, series.start_on(day)
    week.next_round_at = week.due_at = max(week.starts_at, clock.now() + GATHERING)
    week.paused_until, week.early_check_in = None, False


def concerned(series: Series) -> set[int]:
    """Its latest week's people, and its regulars and club, who seldom enter before the night."""
    newest = latest(series)
    recent = series.weeks.filter(number__gte=newest.number - REGULAR_WEEKS)
    regulars = _comers().filter(tournament__in=recent).exclude(status=Entry.Status.REMOVED)
    if newest.organiser:  # A block shuts them out of any week that they have yet to enter.
        regulars = regulars.exclude(user__in=Block.objects.estranged_from(newest.organiser))
    regular_ids = set(regulars.exclude(user=None).values_list("user", flat=True))
    return news.concerned(newest) | news.members(newest) | regular_ids
