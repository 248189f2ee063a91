"""A tournament's rounds, and what each of their tables came to."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from .match import ID_LENGTH, Match, new_id, now
from .tournament import Entry, Tournament


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()  # from 1
    is_final = models.BooleanField(default=False)
    ends_at = models.DateTimeField()  # at the latest
    stopped_until = models.DateTimeField(null=True)  # its tables' clocks, by the organiser
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="dealt_once")]

    def __str__(self) -> str:
        return f"{self.number} of {self.tournament_id}"


class RealTable(models.Model):
    """A table that is played with real cards. It has no match, so nothing rates or tallies it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="real_tables")
    number = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=now)
    counts_at = models.DateTimeField(null=True)  # for a submission that nobody disputes
    ruled = models.BooleanField(default=False)  # An organiser has had the last word.
    annulled_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("real table")
        verbose_name_plural = _("real tables")

    def __str__(self) -> str:
        return f"round {self.round.number}, table {self.number}"


class Placing(models.Model):
    """Where a player sat in a round, and how it went."""

    class Outcome(models.TextChoices):
        PLAYED = "played"
        FORFEITED = "forfeited"  # resigned, or left the playing to a stand-in
        VOID = "void"  # the match was aborted or annulled, or no play decided it

    round = models.ForeignKey(Round, models.CASCADE, related_name="placings")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="placings")
    # It has one of these two. With a real table, its result is entered by hand.
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="placings")
    real_table = models.ForeignKey(RealTable, models.CASCADE, null=True, related_name="placings")
    table = models.PositiveSmallIntegerField()  # from 1
    position = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)  # until it is settled
    place = models.PositiveSmallIntegerField(null=True)
    wins = models.PositiveIntegerField(default=0)
    # What this player says of their real table, until that counts or is settled.
    submission = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="seated_once")]

    def __str__(self) -> str:
        return f"{self.entry_id} at {self.table_id}"

    @property
    def table_id(self) -> str:
        return self.match_id or self.real_table_id or ""
