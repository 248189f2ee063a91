"""A club's season, and who won it. `games.seasons` writes these."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from games import clock

from .club import MAX_NAME_LENGTH, Club, Member
from .match import now


class SeasonQuerySet(models.QuerySet["Season"]):
    def look_again(self) -> None:
        """Call after whatever may change a finished table, so that its champions follow."""
        self.filter(first_day__lte=clock.now().date() + timedelta(days=1)).update(
            due_at=clock.now()
        )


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
        return f"/clubs/{self.club_id}/seasons/{self.pk}/"

    @property
    def zone(self) -> tzinfo:
        return time_zones.find(self.club.time_zone) or UTC

    @property
    def begins_at(self) -> datetime:
        return self._start_of(self.first_day)

    @property
    def ends_at(self) -> datetime:
        return self._start_of(self.last_day + timedelta(days=1))

    def _start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone).astimezone(UTC)


class Champion(models.Model):
    """First in a finished season's table. It is kept so that a profile need not add one up."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="champions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="titles")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="crowned_once")]

    def __str__(self) -> str:
        return f"{self.member_id} in {self.season_id}"
