from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import Sighting, sighting
from games.engine.events import Event

from . import formats


class MatchEvent(models.Model):
    """One entry of a match's turn history. Rows are only ever added."""

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="events", db_index=False)
    sequence = models.PositiveIntegerField()  # from 1
    deal = models.PositiveIntegerField()  # which deal of the match it belongs to
    type = models.CharField(max_length=32)
    data = models.JSONField(editable=False)  # holds hidden cards: show `seen_by` instead
    format = models.PositiveSmallIntegerField(default=formats.FORMAT)
    created_at = models.DateTimeField()

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        constraints = [
            models.UniqueConstraint(fields=["match", "sequence"], name="event_in_sequence"),
        ]

    def __str__(self) -> str:
        return f"{self.match_id} #{self.sequence}"

    def event(self) -> Event:
        return formats.EVENT.load(self.data, self.format)

    def seen_by(self, seat: int | None) -> Sighting:
        return sighting(self.event(), seat)
