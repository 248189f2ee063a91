from django.conf import settings
from django.db import models


class Holiday(models.Model):
    """A time for which a player's clocks are stopped at correspondence tables.

    It is booked until their days for the year run out, and cut short when they end it.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    begins = models.DateTimeField()
    ends = models.DateTimeField()

    class Meta:
        db_table = "games_leave"  # stored names stay as they were released

    def __str__(self) -> str:
        return f"{self.user_id} from {self.begins:%Y-%m-%d}"
