from django.db import models


class Breakdown(models.Model):
    """A match that is set aside because it cannot be played or scored. It goes once it can.

    It has a table of its own so that no move has to write it.
    """

    match = models.OneToOneField(
        "games.Match", models.CASCADE, primary_key=True, related_name="breakdown"
    )
    # The error's class and place. Never its message, which could name a hidden card.
    error = models.CharField(max_length=200)
    sequence = models.PositiveIntegerField()  # the match's, so that a later event shows recovery
    since = models.DateTimeField()
    retry_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.match_id}: {self.error}"
