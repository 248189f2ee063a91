from django.conf import settings
from django.db import models


class Guest(models.Model):
    """Someone who has been let in to a table, or put out of it."""

    class Standing(models.TextChoices):
        INVITED = "invited"  # by name, and has yet to answer
        ADMITTED = "admitted"  # may see the table even if it is private
        DECLINED = "declined"  # as admitted, but is not to be asked again
        KICKED = "kicked"

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="guests", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="guest_at")
    standing = models.CharField(max_length=16, choices=Standing)
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="guest_once")]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.match_id}"
