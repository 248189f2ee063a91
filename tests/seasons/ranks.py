"""Seasons, and finished nights whose ranks are written down instead of played for."""

from datetime import datetime, time, timedelta

from games import clock
from games.models import Entry, Season
from games.seasons import organising, tables
from tests.tables import user


def season_of(club, began=30, ends=30, **choices):
    """From that many days ago, until that many days from now."""
    today = club.day_of(clock.now())
    days = {"first_day": today - timedelta(began), "last_day": today + timedelta(ends)}
    return organising.store(Season(club=club, **{"name": "Spring"} | days | choices))


def finished(club, days_ago, *names, ranks=None):
    """Best first, unless `ranks` says otherwise."""
    at = datetime.combine(club.day_of(clock.now()) - timedelta(days_ago), time(0, 1), club.zone)
    night = club.nights.create(options={}, status="over", began_at=at, ended_at=at)
    for name, rank in zip(names, ranks or range(1, len(names) + 1), strict=True):
        member = club.members.get_or_create(user=user(name))[0]
        night.entries.create(user=member.user, member=member, rank=rank, status=Entry.Status.OUT)
    return night


def table_of(season):
    rows = tables.of(Season.objects.get(pk=season.pk)).rows
    return [f"{row.rank} {row.member.name} {row.points}" for row in rows]
