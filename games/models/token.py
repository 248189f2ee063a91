from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_TOKEN_NAME_LENGTH = 40


class Token(models.Model):
    """A personal token for the API. Only `games.people.tokens` writes it."""

    class Scope(models.TextChoices):
        READ = "read", _("Read only")
        PLAY = "play", _("Read and play")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)
    scope = models.CharField(max_length=8, choices=Scope)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name

    @property
    def plays(self) -> bool:
        return self.scope == self.Scope.PLAY
