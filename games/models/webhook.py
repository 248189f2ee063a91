"""What a club tells the outside. `games.webhooks` writes these."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from .club import Club, Member
from .delivery import Errand
from .season import Season
from .share import KEY_LENGTH, new_key
from .tournament import Tournament


class Webhook(Errand):
    """A club's Discord or Slack channel. One worker at a time has it, and sends one message."""

    class Status(models.TextChoices):
        UNTRIED = "untried"
        WORKING = "working"
        FAILING = "failing"  # The last message may yet get through.
        REFUSED = "refused"  # The last message never will.
        GONE = "gone"  # or orphaned. That is for good, so its address has been erased.
        UNUSABLE = "unusable"  # The site has lost its key, or no longer allows its host.

    STOPPED = (Status.GONE, Status.UNUSABLE)

    club = models.OneToOneField(Club, models.CASCADE, related_name="webhook")
    connected_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    sealed = models.TextField(editable=False)  # its address, which `addresses` encrypts
    host = models.CharField(max_length=255)
    language = models.CharField(max_length=8)
    status = models.CharField(max_length=16, choices=Status, default=Status.UNTRIED)
    # What the channel knows, as pairs of a subject and its facts, the latest last. It has no names.
    told = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"webhook of {self.club_id}"

    @property
    def is_orphaned(self) -> bool:
        """Whoever connected it no longer runs the club. It may be their own channel, so it ends."""
        return not (self.connected_by and self.connected_by.runs)


class Bulletin(models.Model):
    """A subject of which a club's channel may have news. Its words are found when it is due.

    News only ever adds a row, which points at no webhook, so play never waits for a sender.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="bulletins")
    subject = models.CharField(max_length=32)  # a topic, and perhaps a space and an id
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.subject


class PodiumLink(models.Model):
    """It shows anyone the top three of a private club's night or season, until it is revoked."""

    key = models.CharField(primary_key=True, max_length=KEY_LENGTH, default=new_key)
    night = models.OneToOneField(Tournament, models.CASCADE, null=True, related_name="+")
    season = models.OneToOneField(Season, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="podium_links")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(night=None) ^ Q(season=None), name="link_to_one_podium"
            )
        ]

    def __str__(self) -> str:
        return f"podium of {self.night_id or self.season_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared_podium", args=[self.key])
