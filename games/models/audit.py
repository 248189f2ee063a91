from collections.abc import Iterable
from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import names

from .match import ID_LENGTH

MAX_REASON_LENGTH = 500


class Action(models.TextChoices):
    DISMISS = "dismiss", _("Dismiss the report")
    UPHOLD = "uphold", _("Close the report as already dealt with")
    HIDE = "hide", _("Hide the message")
    UNHIDE = "unhide", _("Show the message again")
    WARN = "warn", _("Warn the player")
    MUTE = "mute", _("Mute the player")
    SUSPEND = "suspend", _("Suspend the player")
    BAN = "ban", _("Ban the player")
    RENAME = "rename", _("Rename the player")
    UNMUTE = "unmute", _("Lift the mute")
    UNSUSPEND = "unsuspend", _("Lift the suspension")
    UNBAN = "unban", _("Lift the ban")
    REMOVE_TITLE = "remove_title", _("Remove the title")
    CLOSE_ROOM = "close_room", _("Close the waiting room")
    REPAIR = "repair", _("Repair the match and try again")
    ABORT = "abort", _("Abort the match")
    ANNUL = "annul", _("Annul the match")
    HOLD_ROUNDS = "hold_rounds", _("Hold the next round")
    RESUME_ROUNDS = "resume_rounds", _("Stop holding the next round")
    END_TOURNAMENT = "end_tournament", _("End the tournament")
    REMOVE_ENTRY = "remove_entry", _("Remove the player from the tournament")
    RESTORE_ENTRY = "restore_entry", _("Let the player back into the tournament")
    CORRECT_RESULT = "correct_result", _("Correct a result")  # by a tournament's organiser
    SETTLE_RESULT = "settle_result", _("Settle a real table’s result")
    TURN_TO_REAL = "turn_to_real", _("Turn to real cards")
    TAKE_BACK_ROUND = "take_back_round", _("Take back a round")
    REMOVE_REASON = "remove_reason", _("Remove the reason")
    REMOVE_NAME = "remove_name", _("Remove the club’s name")
    REMOVE_ABOUT = "remove_about", _("Remove what the club says about itself")
    REMOVE_MEMBER = "remove_member", _("Remove the member from the club")
    RESTORE_MEMBER = "restore_member", _("Let the member back into the club")
    HAND_ON_CLUB = "hand_on_club", _("Hand the club on to the member")
    CLOSE_CLUB = "close_club", _("Close the club")
    TAKE_OVER = "take_over", _("Let the player take over a record")  # by an organiser
    MERGE_NAMES = "merge_names", _("Merge two typed names")  # by an organiser
    CHANGE_SEASON = "change_season", _("Change or delete a season")  # by an organiser
    ADD_WEBHOOK = "add_webhook", _("Connect a webhook")  # by an organiser
    REMOVE_WEBHOOK = "remove_webhook", _("Remove the webhook")  # by an organiser
    ERASE_NAME = "erase_name", _("Erase the typed name")
    RESET_LINK = "reset_link", _("Make a password reset link")
    APPOINT = "appoint", _("Appoint as moderator")
    STAND_DOWN = "stand_down", _("Stand down as moderator")
    DELETE = "delete", _("Delete the account")
    FETCH_BACKUP = "fetch_backup", _("Download a backup")
    HAND_OVER = "hand_over", _("Move the guest to another phone")  # by an organiser
    GUEST_MOVED = "guest_moved", _("A guest moved to this account")  # by the player themselves


class Indelible(Exception):
    def __init__(self) -> None:
        super().__init__("The audit log can only be added to.")


class AuditQuerySet(models.QuerySet["AuditEntry"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise Indelible

    def delete(self) -> NoReturn:
        raise Indelible

    def bulk_create(self, objs: Iterable["AuditEntry"], *args: Any, **kwargs: Any) -> NoReturn:
        raise Indelible  # it can update on a conflict


class AuditEntry(models.Model):
    """One thing that a moderator did, with the names as they were then."""

    created_at = models.DateTimeField(_("when"))
    action = models.CharField(_("action"), max_length=16, choices=Action)
    reason = models.TextField(_("reason"), max_length=MAX_REASON_LENGTH)
    detail = models.TextField(_("detail"), blank=True)  # the message, title or new name
    until = models.DateTimeField(_("until"), null=True, blank=True)

    # Deleting an account leaves its id behind, and so never touches an entry.
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        db_constraint=False,
        null=True,
        related_name="+",
    )
    moderator_name = models.CharField(_("moderator"), max_length=names.MAX_LENGTH)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        db_constraint=False,
        null=True,
        related_name="+",
    )
    player_name = models.CharField(_("player"), max_length=names.MAX_LENGTH, blank=True)
    folded_names = models.TextField(editable=False)  # those two, for searching
    report_id = models.BigIntegerField(_("report"), null=True, blank=True, db_index=True)
    message_id = models.BigIntegerField(null=True, blank=True, editable=False)
    match_id = models.CharField(_("match"), max_length=ID_LENGTH, blank=True, db_index=True)

    objects = AuditQuerySet.as_manager()

    class Meta:
        verbose_name = _("audit log entry")
        verbose_name_plural = _("audit log entries")
        base_manager_name = "objects"
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.get_action_display()} #{self.pk}"

    def save(self, **kwargs: Any) -> None:
        if self.pk is not None:
            raise Indelible
        self.folded_names = names.fold(f"{self.player_name} {self.moderator_name}")
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Indelible
