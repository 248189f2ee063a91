from enum import StrEnum

from django.conf import settings
from django.db import models


class Notification(models.Model):
    """The outbox. A row names no card, and is deleted by whatever makes it out of date."""

    class Kind(models.TextChoices):
        TURN = "turn"  # or a discard to answer, a card to give, or a paused match
        DEADLINE = "deadline"
        INVITATION = "invitation"
        ENDED = "ended"
        TOURNAMENT = "tournament"  # or a club. Its `topic` says what about it.
        REPORT = "report"  # for moderators

    class Topic(StrEnum):
        """Of a tournament's news. These are stored, but a new one needs no migration."""

        NIGHT = "night"  # which asks a club's members whether they are coming
        CHECK_IN = "check_in"
        UNSEATED = "unseated"
        RESULT = "result"
        CALLED_OFF = "called_off"
        REMOVED = "removed"
        LET_BACK = "let_back"
        RETITLED = "retitled"
        TERMS_CHANGED = "terms_changed"
        ROUNDS_CHANGED = "rounds_changed"
        CORRECTED = "corrected"
        DISPUTED = "disputed"
        TURNED_TO_REAL = "turned_to_real"
        TAKEN_BACK = "taken_back"
        TAKEOVER_ASKED = "takeover_asked"
        TAKEOVER_APPROVED = "takeover_approved"
        TAKEOVER_DECLINED = "takeover_declined"
        WEEK_SKIPPED = "week_skipped"
        WEEK_RESTORED = "week_restored"
        SERIES_STOPPED = "series_stopped"
        SERIES_RESTING = "series_resting"
        SERIES_WOKEN = "series_woken"
        SERIES_HANDED_ON = "series_handed_on"

    class ClubTopic(StrEnum):
        """Of a club's news, which a reader's preferences count with that of tournaments."""

        ASKED = "asked"
        LET_IN = "let_in"
        DECLINED = "declined"
        REMOVED = "removed"
        APPOINTED = "appointed"
        HANDED_ON = "handed_on"
        TAKEOVER_ASKED = "takeover_asked"
        TAKEOVER_APPROVED = "takeover_approved"
        TAKEOVER_DECLINED = "takeover_declined"
        CLOSED = "closed"
        CHAMPION = "champion"
        WEBHOOK_STOPPED = "webhook_stopped"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications")
    match = models.ForeignKey(
        "games.Match", models.CASCADE, null=True, related_name="notifications"
    )
    tournament = models.ForeignKey(
        "games.Tournament", models.CASCADE, null=True, related_name="notifications"
    )
    club = models.ForeignKey("games.Club", models.CASCADE, null=True, related_name="notifications")
    kind = models.CharField(max_length=16, choices=Kind)
    topic = models.CharField(max_length=32, blank=True, db_default="")
    details = models.JSONField(default=dict, db_default={})  # for the topic's words
    due_at = models.DateTimeField(db_index=True)  # until then it is neither shown nor sent
    read_at = models.DateTimeField(null=True)
    posted = models.BooleanField(default=False)  # its deliveries have been made

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(posted=False), name="notification_unposted"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.match_id}"
