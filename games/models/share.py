from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string

KEY_LENGTH = 16


def new_key() -> str:
    return get_random_string(KEY_LENGTH, "abcdefghjkmnpqrstuvwxyz23456789")


class Share(models.Model):
    """One player's link to a result, for anyone at all. It lasts until they take it back."""

    key = models.CharField(primary_key=True, max_length=KEY_LENGTH, default=new_key)
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="shares")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="shares")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="share_once")]

    def __str__(self) -> str:
        return f"{self.match_id} by {self.user_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared_result", args=[self.key])
