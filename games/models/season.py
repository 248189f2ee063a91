"""A club's season, and who won it. `games.seasons` writes these."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import clock

from .club import MAX_NAME_LENGTH, Club, Member
from .match import now
from .tournament import Tournament

MAX_SEASONS = 200  # of one club
MAX_BEST = 366
LONGEST_SEASON = timedelta(days=366)


class SeasonQuerySet(models.QuerySet["Season"]):
    def look_again(self) -> None:
        """Call after whatever may change their tables, so that champions and screens follow."""
        self.update(due_at=clock.now())

    def holding(self, night: Tournament) -> Self:
        """The one that it counts in, if any. A night belongs to the day on which it began."""
        at = night.began_at or night.starts_at or night.ended_at
        if night.club is None or at is None:
            return self.none()
        day = night.club.day_of(at)
        return self.filter(club=night.club, first_day__lte=day, last_day__gte=day)


class Season(models.Model):
    """Its table is not stored. It is read from the club's nights, by `games.seasons.tables`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    best = models.PositiveSmallIntegerField(_("nights that count"), default=8)
    is_over = models.BooleanField(default=False)  # Its last day has gone, and its nights ended.
    due_at = models.DateTimeField(null=True, default=now, db_index=True)  # for the sweep

    objects = SeasonQuerySet.as_manager()

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        ordering = ["-first_day"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club_id, self.pk])

    @property
    def shown_name(self) -> str:
        """It is hidden whenever its club's is."""
        return gettext("Season") if self.club.is_silenced or not self.name else self.name

    @property
    def length(self) -> timedelta:
        return self.last_day - self.first_day + timedelta(days=1)

    @property
    def begins_at(self) -> datetime:
        return self._start_of(self.first_day)

    @property
    def ends_at(self) -> datetime:
        return self._start_of(self.last_day + timedelta(days=1))

    def _start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.club.zone).astimezone(UTC)


class Champion(models.Model):
    """First in a finished season's table. It is kept so that a profile need not add one up."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="champions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="titles")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="crowned_once")]

    def __str__(self) -> str:
        return f"{self.member_id} in {self.season_id}"
