"""What is new to a club's channel: each subject as it is now, against what it was last told."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, F
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Sanction
from games import clock
from games.models import Club, Match, Series, Tournament
from games.notifications.relevance import OLD_NEWS
from games.rooms import attendance
from games.seasons import tables

from . import texts
from .bulletins import Topic

REMINDER = timedelta(days=1)  # before a night
BETWEEN_TABLES = timedelta(minutes=10)
MOST_TABLES_A_DAY = 12

Facts = dict[str, Any]


class Story(NamedTuple):
    facts: Facts  # that the channel knows, once this is sent
    lines: list[str] | None = None  # None if there is nothing to say
    path: str = ""
    again_at: datetime | None = None


def of(club: Club, subject: str, known: Facts) -> Story:
    topic, _space, pk = subject.partition(" ")
    return _TELLERS[Topic(topic)](club, pk, known)


def _test(club: Club, pk: str, known: Facts) -> Story:
    about = _("Nights, open tables and results will be posted here.")
    return Story({}, [texts.heading("👋", club.shown_name), about], club.get_absolute_url())


def _night(club: Club, pk: str, known: Facts) -> Story:
    night = club.nights.filter(pk=pk).first()
    if night and night.is_over:
        return _outcome(night, known)
    if night and night.status == Tournament.Status.OPEN and not night.series_id:
        return _plan(night, known, "" if known else _("New night"))
    return Story(known)


def _plan(night: Tournament, known: Facts, news: str) -> Story:
    """Unless there is other `news` of it, tell of a new time, or that it is near."""
    start, now = night.starts_at, clock.now()
    is_near = bool(start and start - REMINDER <= now)
    facts = {"night": night.pk, "at": start and start.timestamp(), "is_near": is_near}
    is_same = known.get("night") == night.pk
    if is_same and known["at"] != facts["at"]:
        news = news or (_("New time") if start else _("It now starts when the organiser says"))
    if is_near and not (is_same and known["is_near"]):
        news = news or _("Coming soon")
    lines = texts.coming(night, news) if news and not (start and start < now) else None
    again_at = start - REMINDER if start and not is_near else None
    return Story(facts, lines, night.get_absolute_url(), again_at)


def _series(club: Club, pk: str, known: Facts) -> Story:
    """Each new week is told of only when it is near, since it is made as the last one starts."""
    week = club.nights.filter(series=int(pk)).select_related("series").order_by("-number").first()
    if not (week and week.series):
        return Story(known)
    if not week.series.is_running:
        stopped = [texts.heading("📅", _("No more weekly nights"), texts.title_of(week))]
        return Story({}, stopped if known else None, club.get_absolute_url())
    story = _plan(week, known, _skips(week.series, known) if known else _("Weekly nights"))
    return story._replace(facts=story.facts | {"skipped": week.series.skipped})


def _skips(series: Series, known: Facts) -> str:
    """When a series moves to another weekday its skipped days move too, and none is back on."""
    today = series.day_of(clock.now())
    before = {day for day in map(date.fromisoformat, known["skipped"]) if day >= today}
    skipped = {day for day in series.skipped_days if day >= today}
    restored = {day for day in before - skipped if day.weekday() == series.since.weekday()}
    news = (
        (_("No night on {days}"), skipped - before),
        (_("Back on for {days}"), restored),
    )
    said = [words.format(days=texts.days(days)) for words, days in news if days]
    return " · ".join([*said, _("Next night")]) if said else ""


def _outcome(night: Tournament, known: Facts) -> Story:
    podium = texts.podium_of_night(night)
    facts, path = {"podium": _marks(podium)}, night.get_absolute_url()
    is_first = "podium" not in known
    if facts == known or (is_first and _is_old(night.ended_at)):
        return Story(facts)
    if podium:
        heading = texts.result(night, "" if is_first else _("Corrected result"))
        return Story(facts, [heading, *texts.standing(podium)], path)
    if night.rounds.exists():
        return Story(facts, [texts.result(night, _("No result"))], path)
    # A week that was called off ahead of its time has no day, and its series tells of that.
    was_expected = night.day if night.series_id else known
    off = texts.heading("🚫", _("Called off"), texts.title_of(night), texts.day_of(night))
    return Story(facts, [off] if was_expected else None, path)


def _season(club: Club, pk: str, known: Facts) -> Story:
    if not (season := club.seasons.filter(pk=pk).first()):
        return Story({})
    table = tables.of(season)
    podium = texts.podium_of_season(table)
    facts = {"podium": _marks(podium), "nights": len(table.nights), "is_over": season.is_over}
    if facts == known or not podium:
        return Story(facts)
    last_night = club.nights.get(pk=table.nights[-1].id)
    if not known and _is_old(season.ends_at if season.is_over else last_night.ended_at):
        return Story(facts)
    return Story(facts, [texts.leaders(table), *texts.standing(podium)], season.get_absolute_url())


def _table(club: Club, pk: str, known: Facts) -> Story:
    """The newest that has been opened since the last was told of, if it still waits with a seat."""
    now = clock.now()
    times = [datetime.fromisoformat(each) for each in known.get("times", ())]
    if times and now < times[-1] + BETWEEN_TABLES:
        return Story(known, again_at=times[-1] + BETWEEN_TABLES)
    if len(times) == MOST_TABLES_A_DAY and now < times[0] + timedelta(days=1):
        return Story(known)
    barred = Sanction.objects.barring(now).values("user")
    waiting = club.tables.filter(attendance.is_listed(), origin=Match.Origin.HOSTED)
    waiting = waiting.filter(created_at__gt=times[-1] if times else now - OLD_NEWS)
    waiting = waiting.exclude(host__in=barred).without_secrets().select_related("host")
    roomy = waiting.alias(free=F("seat_count") - Count("seats")).filter(free__gt=0)
    table = roomy.order_by("-created_at").first()
    if not (table and table.host):
        return Story(known)
    free = table.seat_count - table.seats.count()
    seats = ngettext("{n} seat free", "{n} seats free", free).format(n=free)
    line = texts.heading("🃏", _("A table is open"), table.host.username, table.shown_title, seats)
    facts = {"times": [each.isoformat() for each in (*times, now)][-MOST_TABLES_A_DAY:]}
    return Story(facts, [line], club.get_absolute_url())  # Its own page needs an invitation.


def _marks(podium: list[texts.Step]) -> list[list[int]]:
    return [[step.rank, step.holder_id] for step in podium]


def _is_old(moment: datetime | None) -> bool:
    return moment is not None and moment < clock.now() - OLD_NEWS


_TELLERS: dict[Topic, Callable[[Club, str, Facts], Story]] = {
    Topic.TEST: _test,
    Topic.NIGHT: _night,
    Topic.SERIES: _series,
    Topic.SEASON: _season,
    Topic.TABLE: _table,
}
