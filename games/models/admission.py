from django.conf import settings
from django.db import models


class Admission(models.Model):
    """Someone's invitation to a table, their answer to it, or their being kicked out."""

    class Status(models.TextChoices):
        INVITED = "invited"  # by name, and has yet to answer
        ADMITTED = "admitted"  # may see the table even if it is private
        DECLINED = "declined"  # as admitted, but is not to be asked again
        KICKED = "kicked"

    match = models.ForeignKey(
        "games.Match", models.CASCADE, related_name="admissions", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="admissions")
    status = models.CharField(max_length=16, choices=Status, db_column="standing")
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        db_table = "games_guest"  # stored names stay as they were released
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="guest_once")]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.match_id}"
