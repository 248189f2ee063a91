from django.conf import settings
from django.db import models

MAX_NAME_LENGTH = 24


class SavedHouse(models.Model):
    """A player's own set of house rules. Only they see its name."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="houses")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    options = models.JSONField()  # a match's, of the kind `HOUSE_RULE`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="house_named_once")]

    def __str__(self) -> str:
        return self.name
