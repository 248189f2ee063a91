from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Notice(models.Model):
    """What a player is told of a moderator's action. It names neither moderator nor reporter."""

    class Kind(models.TextChoices):
        """Each but the first two has the value of its `Action`."""

        HANDLED = "handled", _("A moderator has dealt with your report. Thank you.")
        ANSWERED = "answered", _("A moderator has answered your appeal")
        HIDE = "hide", _("A message of yours was hidden")
        UNHIDE = "unhide", _("A message of yours is shown again")
        WARN = "warn", _("You were given a warning")
        MUTE = "mute", _("You were muted")
        SUSPEND = "suspend", _("Your account was suspended")
        BAN = "ban", _("Your account was banned")
        RENAME = "rename", _("Your name was changed")
        UNMUTE = "unmute", _("Your mute was lifted")
        UNSUSPEND = "unsuspend", _("Your suspension was lifted")
        UNBAN = "unban", _("Your ban was lifted")
        REMOVE_TITLE = "remove_title", _("A title of yours was removed")
        CLOSE_ROOM = "close_room", _("Your waiting room was closed")
        ABORT = "abort", _("A match of yours was stopped")
        ANNUL = "annul", _("A match of yours was annulled, and counts for nobody")
        HOLD_ROUNDS = "hold_rounds", _("Your tournament was put on hold")
        RESUME_ROUNDS = "resume_rounds", _("Your tournament is no longer on hold")
        END_TOURNAMENT = "end_tournament", _("Your tournament was ended")
        REMOVE_ENTRY = "remove_entry", _("You were removed from a tournament")
        RESTORE_ENTRY = "restore_entry", _("You were let back into a tournament")
        REMOVE_REASON = "remove_reason", _("Your reason for correcting a result was removed")
        HAND_OVER = "hand_over", _("An organiser moved your tournament place to another phone")
        REMOVE_NAME = "remove_name", _("Your club’s name was removed")
        REMOVE_ABOUT = "remove_about", _("What your club says about itself was removed")
        REMOVE_MEMBER = "remove_member", _("You were removed from a club")
        RESTORE_MEMBER = "restore_member", _("You were let back into a club")
        HAND_ON_CLUB = "hand_on_club", _("Your club was handed on to another member")
        CLOSE_CLUB = "close_club", _("Your club was closed")
        TAKE_OVER = "take_over", _("An organiser gave your club record to another player")
        RESET_LINK = "reset_link", _("An admin made a link to reset your password")
        APPOINT = "appoint", _("You are now a moderator")
        STAND_DOWN = "stand_down", _("You are no longer a moderator")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=16, choices=Kind)
    reason = models.TextField(blank=True)
    # The hidden message, a title, the new name, the reported name or the match's id.
    detail = models.TextField(blank=True)
    until = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField()
    read_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.get_kind_display()
