import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse


def new_key() -> str:
    return secrets.token_hex(8)


class BigScreen(models.Model):
    """A link that shows a table or a tournament to anyone. Deleting it revokes it."""

    key = models.CharField(max_length=16, unique=True, default=new_key)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="big_screens")
    match = models.OneToOneField("games.Match", models.CASCADE, null=True, related_name="+")
    tournament = models.OneToOneField(
        "games.Tournament", models.CASCADE, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"for {self.match_id or self.tournament_id}"

    def get_absolute_url(self) -> str:
        return reverse("big_screen", args=[self.key])
