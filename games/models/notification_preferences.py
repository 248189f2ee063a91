from datetime import time

from django.conf import settings
from django.db import models

from accounts.models import User

from .notification import Notification

CHANNELS = ("mail", "push")
SWITCHES = tuple(f"{channel}_{kind}" for kind in Notification.Kind.values for channel in CHANNELS)


class NotificationPreferences(models.Model):
    """What a player wants sent, and when. The site itself shows everything."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    mail_turn = models.BooleanField(default=True)
    mail_deadline = models.BooleanField(default=True)
    mail_invitation = models.BooleanField(default=True)
    mail_ended = models.BooleanField(default=True)
    mail_tournament = models.BooleanField(default=True, db_default=True)
    mail_report = models.BooleanField(default=True, db_default=True)
    push_turn = models.BooleanField(default=True)
    push_deadline = models.BooleanField(default=True)
    push_invitation = models.BooleanField(default=True)
    push_ended = models.BooleanField(default=True)
    push_tournament = models.BooleanField(default=True, db_default=True)
    push_report = models.BooleanField(default=True, db_default=True)

    quiet = models.BooleanField(default=False)
    quiet_from = models.TimeField(default=time(22))  # on the player's own clock
    quiet_until = models.TimeField(default=time(8))

    # For a player whose language is "Same as the browser", since a worker has no browser to ask.
    browser_language = models.CharField(max_length=10, blank=True)

    # Unsubscribe links once named no address. They count as sent to the one that the player had
    # when that changed, and this is its checksum.
    old_links_checksum = models.CharField(max_length=8, default="", db_default="", editable=False)

    def __str__(self) -> str:
        return f"of {self.user_id}"

    @classmethod
    def of(cls, user: User) -> "NotificationPreferences":
        return cls.objects.filter(user=user).first() or cls(user=user)

    def wants(self, channel: str, kind: str) -> bool:
        return bool(getattr(self, f"{channel}_{kind}"))

    def is_quiet_at(self, local: time) -> bool:
        if self.quiet_from <= self.quiet_until:
            return self.quiet and self.quiet_from <= local < self.quiet_until
        return self.quiet and not self.quiet_until <= local < self.quiet_from
