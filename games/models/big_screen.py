import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse


def new_key() -> str:
    return secrets.token_hex(8)


class BigScreen(models.Model):
    """A link that shows anyone a table, tournament or club's season. Deleting it revokes it."""

    key = models.CharField(max_length=16, unique=True, default=new_key)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="big_screens")
    match = models.OneToOneField("games.Match", models.CASCADE, null=True, related_name="+")
    tournament = models.OneToOneField(
        "games.Tournament", models.CASCADE, null=True, related_name="+"
    )
    club = models.OneToOneField("games.Club", models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"for {self.subject_id}"

    def get_absolute_url(self) -> str:
        return reverse("big_screen", args=[self.key])

    @property
    def subject_id(self) -> str:
        return self.match_id or self.tournament_id or self.club_id or ""
