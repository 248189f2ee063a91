"""What an organiser or a helper does to a weekly series: skip a week, stop it, and undo either."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from games import clock
from games.engine.refusals import require
from games.matches import announce
from games.matches.refusals import ClubRefusal, TournamentRefusal
from games.models import Entry, Series, Tournament

from . import amending, entering, members, news, organising, series, terms
from .locking import changed

WEEKS_AHEAD = 13  # that can be skipped, which is enough for a summer
# News of a skip waits this long, so that several make one message and a slip makes none.
SECOND_THOUGHTS = timedelta(minutes=1)


class DaysInNews(NamedTuple):
    named: set[date]
    untold: set[date]  # They are in no message that has gone out.


def days_ahead(weekly: Series) -> list[date]:
    """The coming week's day is among them for as long as that week is put off or waits."""
    if not weekly.is_running:
        return []
    week, days = series.latest(weekly), set(islice(series.days_to_come(weekly), WEEKS_AHEAD))
    if week.day and week.status == Tournament.Status.OPEN:
        days = (days | {week.day}) - series.passed_over(weekly, week)
    return sorted(days)


def skip(weekly: Series, day: date, by: User) -> None:
    """If it is the coming week, its entrants are kept for the next one that is held."""
    with _locked(weekly) as (weekly, week):
        require(day in days_ahead(weekly), TournamentRefusal.NO_SUCH_WEEK)
        if day in weekly.skipped_days:
            return
        weekly.skipped_days |= {day}
        not_coming: set[int] = set()
        if week.day == day and week.status == Tournament.Status.OPEN:
            not_coming = news.declined(week)
            _move(week, weekly, by)
        _tell_soon(week, news.Topic.WEEK_SKIPPED, by, day, not_coming)


def restore(weekly: Series, day: date, by: User) -> None:
    with _locked(weekly) as (weekly, week):
        require(day in days_ahead(weekly), TournamentRefusal.NO_SUCH_WEEK)
        if day not in weekly.skipped_days:
            return
        weekly.skipped_days -= {day}
        if week.day and day < week.day and week.status == Tournament.Status.OPEN:
            _move(week, weekly, by)
        if day not in _last_news(week, news.Topic.WEEK_SKIPPED).untold:
            _tell_soon(week, news.Topic.WEEK_RESTORED, by, day)


def stop(weekly: Series, by: User | None = None) -> None:
    """The coming week is called off, and one that has begun plays on."""
    with _locked(weekly) as (weekly, week):
        if weekly.status == Series.Status.STOPPED:
            return
        weekly.status = Series.Status.STOPPED
        news.tell(week, news.Topic.SERIES_STOPPED, series.concerned(weekly) - {by and by.pk})
        if week.status == Tournament.Status.OPEN:
            organising.end(week.id)


def wake(weekly: Series, by: User) -> None:
    """Start one that is resting or was stopped, from the next day that it is not too late for."""
    with _locked(weekly) as (weekly, week):
        if weekly.is_running:
            return
        require(not (week.club and week.club.closed_at), ClubRefusal.CLUB_CLOSED)
        weekly.status = Series.Status.RUNNING
        if week.status != Tournament.Status.OPEN:  # or else the next is made as this is called off
            organiser = series.next_organiser(week) or by
            organising.require_room(organiser, week.club)
            weekly.since = next(series.days_to_come(weekly))
            week = series.add_week(weekly, organiser)
        news.tell(week, news.Topic.SERIES_WOKEN, series.concerned(weekly) - {by.pk})


def end_and_stop(tournament_id: str) -> None:
    """For a moderator. Calling off only the coming week would put another like it in its place."""
    tournament = Tournament.objects.select_related("series").get(pk=tournament_id)
    if tournament.series and tournament.status == Tournament.Status.OPEN:
        stop(tournament.series)
    else:
        organising.end(tournament_id)


@contextmanager
def _locked(weekly: Series) -> Iterator[tuple[Series, Tournament]]:
    """The series and its latest week, as they are now. Afterwards the series is saved."""
    weeks = Tournament.objects.select_for_update(no_key=True)
    with transaction.atomic():
        week = weeks.get(pk=series.latest(weekly).pk)
        # That week may have started while this waited for it, and so have made another.
        while (newest := series.latest(weekly)) != week:
            week = weeks.get(pk=newest.pk)
        weekly = series.lock(week)
        yield weekly, week
        series.save(weekly)
        announce.tournament_changed(week.id)


def _move(week: Tournament, weekly: Series, by: User) -> None:
    """Nobody is seated on another day, or under other terms, without checking in again."""
    earlier, was_edited = terms.of(week), week.plan != weekly.plan
    series.put_on(week, weekly, series.next_day(weekly))
    if was_edited:
        amending.ask_afresh(week, earlier, by)
        asked = week.entries.filter(status__in=Entry.IN, earlier_terms__isnull=False)
        news.tell(week, news.Topic.TERMS_CHANGED, asked.values_list("user", flat=True))
    week.save()
    members.moved_to_another_week(week)
    entered = week.entries.filter(status__in=Entry.IN)
    if week.is_live and week.starts_at:
        entered.update(status=Entry.Status.EXPECTED)
        user_ids = entered.values_list("user", flat=True)
        news.tell(week, news.Topic.CHECK_IN, user_ids, at=week.starts_at - entering.REMINDER)
    changed(week.id)


def _tell_soon(
    week: Tournament, topic: news.Topic, by: User, day: date, spared: Collection[int] = ()
) -> None:
    """It replaces the last such news, which some have yet to read, and so names its days too."""
    assert week.series
    last = _last_news(week, topic)
    news.tell(
        week,
        topic,
        series.concerned(week.series) - {by.pk, *spared},
        at=clock.now() + SECOND_THOUGHTS,
        days=_as_text({day, *last.named.intersection(days_ahead(week.series))}),
        untold=_as_text({day, *last.untold}),
    )


def _last_news(week: Tournament, topic: news.Topic) -> DaysInNews:
    last = week.notifications.filter(topic=topic).last()
    if last is None:
        return DaysInNews(set(), set())
    untold = last.details.get("untold", "") if last.due_at > clock.now() else ""
    return DaysInNews(_as_days(last.details["days"]), _as_days(untold))


def _as_text(days: set[date]) -> str:
    return " ".join(day.isoformat() for day in sorted(days))


def _as_days(text: str) -> set[date]:
    return set(map(date.fromisoformat, text.split()))
