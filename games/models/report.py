from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names

from .match import ID_LENGTH

MAX_NOTE_LENGTH = 500


class Report(models.Model):
    """A complaint, with a copy of its evidence. It outlives everything that it points to."""

    class Category(models.TextChoices):
        ABUSE = "abuse", _("Insults or harassment")
        SPAM = "spam", _("Spam")
        NAME = "name", _("An offensive name or title")
        CHEATING = "cheating", _("Cheating or spoiling the game")
        OTHER = "other", _("Something else")
        APPEAL = "appeal", _("An appeal")  # by the player, who is its reporter too

    class Status(models.TextChoices):
        OPEN = "open", _("Still open")
        UPHELD = "upheld", _("Acted on")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_made"
    )
    reporter_name = models.CharField(_("reported by"), max_length=names.MAX_LENGTH)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_received"
    )
    player_name = models.CharField(_("player"), max_length=names.MAX_LENGTH)
    about_staff = models.BooleanField(default=False, db_default=False, editable=False)  # back then
    folded_names = models.TextField(editable=False)  # those two, for searching
    message_id = models.BigIntegerField(null=True, blank=True, db_index=True)
    match_id = models.CharField(_("match"), max_length=ID_LENGTH, blank=True)
    # Then `player` is the club's owner, whom its reporter may not be told.
    club_id = models.CharField(max_length=ID_LENGTH, blank=True, db_default="", editable=False)

    sanction = models.OneToOneField(  # the one that is appealed against
        "accounts.Sanction", models.SET_NULL, null=True, editable=False, related_name="appeal"
    )

    category = models.CharField(_("category"), max_length=16, choices=Category)
    note = models.TextField(_("note"), max_length=MAX_NOTE_LENGTH, blank=True)
    evidence = models.JSONField(editable=False)  # for moderators only: `moderation.evidence`

    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("when"))
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        permissions = [("moderate", "Can act on reports, players, chat and matches")]
        constraints = [
            models.UniqueConstraint(fields=["reporter", "message_id"], name="report_message_once"),
            models.UniqueConstraint(
                fields=["reporter", "player", "match_id", "club_id"],
                condition=Q(message_id=None, status="open") & ~Q(category="appeal"),
                name="report_player_once",
            ),
        ]

    def __str__(self) -> str:
        return gettext("Report {number}").format(number=self.pk)

    def save(self, **kwargs: Any) -> None:
        self.folded_names = names.fold(f"{self.player_name} {self.reporter_name}")
        super().save(**kwargs)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_appeal(self) -> bool:
        return self.category == self.Category.APPEAL
