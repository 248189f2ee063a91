"""Playing alone. A day is stored as its `date.toordinal`, since backups have no kind for dates."""

from django.conf import settings
from django.db import models


class DailyPuzzle(models.Model):
    """Stored when first asked for, so that it is the same on every server and in every release."""

    day = models.PositiveIntegerField(primary_key=True)
    hand = models.TextField()  # in the cards' notation, as is the next
    stream = models.TextField()  # secret, but for the cards that a player has reached
    par = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return str(self.day)


class DailyTry(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_tries")
    puzzle = models.ForeignKey(DailyPuzzle, models.PROTECT, related_name="tries")
    time_zone = models.CharField(max_length=64, blank=True)  # the player's, when it began
    moves = models.TextField(blank=True)  # each "pass", "claim", or the card discarded
    finished = models.BooleanField(default=False)
    cards = models.PositiveSmallIntegerField(null=True)  # that it took, if it was solved

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.user_id} on {self.puzzle_id}"


class Rush(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rushes")
    started_at = models.DateTimeField(db_index=True)
    questions = models.JSONField()  # each a hand and then a discard, in the cards' notation
    answers = models.TextField(blank=True)  # a letter for each so far: G or P
    score = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.score} by {self.user_id}"


class Battle(models.Model):
    """A match that was played as a stage of the campaign."""

    match = models.OneToOneField("games.Match", models.CASCADE, related_name="battle")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="battles")
    stage = models.CharField(max_length=32)  # its key
    stars = models.PositiveSmallIntegerField(null=True)  # once it is settled

    def __str__(self) -> str:
        return f"{self.stage} by {self.user_id}"
