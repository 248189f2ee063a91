from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from .match import Match
from .round import RealTable
from .tournament import Tournament

MAX_REASON_LENGTH = 200


class Correction(models.Model):
    """An organiser's change to the placings of one table. The match itself is left as it was."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="corrections")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="corrections")
    real_table = models.ForeignKey(RealTable, models.CASCADE, null=True, related_name="corrections")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="corrections"
    )
    at_own_table = models.BooleanField()
    # It is emptied if a moderator removes it, or its author's account is deleted.
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH, blank=True)
    # Each is a placing's outcome, place and wins, for every seat in order.
    before = models.JSONField()
    after = models.JSONField()
    created_at = models.DateTimeField()

    class Meta:
        verbose_name = _("corrected result")
        verbose_name_plural = _("corrected results")

    def __str__(self) -> str:
        return f"#{self.pk}"
