"""A tournament that comes back every week. `games.tournaments.series` writes these."""

from datetime import UTC, date, datetime, tzinfo

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import time_zones
from games import codes

from .table_options import MAX_TITLE_LENGTH

EVERY_TABLE = 100  # as many as any round can have


class Plan(models.Model):
    """What an organiser chooses, other than when. Each week begins with a copy of its series'."""

    class Seating(models.TextChoices):
        MIXED = "mixed", _("Meet everyone")
        SWISS = "swiss", _("Like scores together")

    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    public = models.BooleanField(default=False)
    members_only = models.BooleanField(default=False, db_default=False)  # of its club
    options = models.JSONField()  # of its tables. `seat_count` is the largest size
    round_count = models.PositiveSmallIntegerField(default=4)
    round_minutes = models.PositiveIntegerField(default=15)  # the cap
    seating = models.CharField(max_length=16, choices=Seating, default=Seating.MIXED)
    has_final = models.BooleanField(default=True)
    # How many tables of each round have real cards. People with no phone may need more.
    real_table_count = models.PositiveSmallIntegerField(default=0, db_default=0)

    class Meta:
        abstract = True

    @property
    def plan(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in Plan._meta.fields}

    @property
    def is_all_real(self) -> bool:
        return self.real_table_count >= EVERY_TABLE

    @property
    def rounds_text(self) -> str:
        n = self.round_count
        if self.has_final:
            return ngettext("{n} round and a final", "{n} rounds and a final", n).format(n=n)
        return ngettext("{n} round, no final", "{n} rounds, no final", n).format(n=n)

    def take_plan(self, other: "Plan") -> None:
        for name, value in other.plan.items():
            setattr(self, name, value)


class Series(Plan):
    """Each of its `weeks` is a tournament. While it runs, exactly one of them has yet to start.

    Whoever runs its latest week runs the series.
    """

    class Status(models.TextChoices):
        RUNNING = "running"
        RESTING = "resting"  # Nobody has come for a long time, or nobody can run it.
        STOPPED = "stopped"

    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    # It is the code of one of its weeks, so nothing else can be given it.
    code = models.CharField(max_length=codes.LENGTH, unique=True)
    # It is held every seventh day from `since`, when the clocks in its zone show `hour`.
    since = models.DateField()
    hour = models.TimeField()
    time_zone = models.CharField(max_length=64, blank=True)
    skipped = models.JSONField(default=list)  # ISO dates
    revision = models.PositiveIntegerField(default=0)  # so that a calendar takes a newer file

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"weekly since {self.since}"

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def zone(self) -> tzinfo:
        return time_zones.find(self.time_zone) or UTC

    @property
    def schedule_text(self) -> str:
        """It names its zone unless that is the reader's own."""
        when = {"weekday": date_format(self.since, "l"), "hour": f"{self.hour:%H:%M}"}
        text = _("Every %(weekday)s at %(hour)s") % when
        is_own = self.time_zone == timezone.get_current_timezone_name()
        return text if is_own else f"{text} ({time_zones.city(str(self.zone))})"

    @property
    def skipped_days(self) -> set[date]:
        return set(map(date.fromisoformat, self.skipped))

    @skipped_days.setter
    def skipped_days(self, days: set[date]) -> None:
        self.skipped = sorted(day.isoformat() for day in days)

    def start_on(self, day: date) -> datetime:
        """An hour that the clocks skip comes that much later. Of a repeated one, the first."""
        return datetime.combine(day, self.hour, self.zone).astimezone(UTC)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()
