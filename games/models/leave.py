from django.conf import settings
from django.db import models


class Leave(models.Model):
    """A spell of leave. It is booked to the end of the bank, and cut short by switching it off."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="leave")
    begins = models.DateTimeField()
    ends = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user_id} from {self.begins:%Y-%m-%d}"
