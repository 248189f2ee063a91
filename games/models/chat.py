from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Block, User

from .match import Match

MAX_CHAT_LENGTH = 200


class ChatQuerySet(models.QuerySet["ChatMessage"]):
    def addressed_to(self, reader: User) -> Self:
        """All that `reader` could have read, at a table that they may see."""
        seated = Q(match__in=reader.seats.values("match"))
        audience = ChatMessage.Audience
        return self.filter(
            Q(audience__in=[audience.TABLE, audience.TOURNAMENT])
            | (Q(audience=audience.ROOM) & seated)
            | (Q(audience=audience.GALLERY) & ~seated)
        )

    def shown_to(self, reader: User) -> Self:
        estranged = Block.objects.estranged_from(reader)
        return self.addressed_to(reader).filter(hidden=False).exclude(author__in=estranged)


class ChatMessage(models.Model):
    class Audience(models.TextChoices):
        ROOM = "room", _("Waiting room")  # the seated only
        TABLE = "table", _("Table")  # players and spectators
        GALLERY = "gallery", _("Spectators")
        TOURNAMENT = "tournament", _("Tournament")  # then `match_id` is the tournament's

    class Phrase(models.TextChoices):
        HELLO = "hello", _("Hello!")
        GOOD_LUCK = "good_luck", _("Good luck!")
        WELL_PLAYED = "well_played", _("Well played!")
        SO_CLOSE = "so_close", _("So close!")
        MY_CARD = "my_card", _("That was my card!")
        ONE_MOMENT = "one_moment", _("One moment")
        THANKS = "thanks", _("Thanks!")
        GOOD_GAME = "good_game", _("Good game!")

    # It outlives a waiting room that closes, so that what was said there can still be reported.
    match = models.ForeignKey(
        Match, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="chat"
    )
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat")
    audience = models.CharField(max_length=16, choices=Audience)
    phrase = models.CharField(max_length=16, choices=Phrase, blank=True)
    text = models.CharField(max_length=MAX_CHAT_LENGTH, blank=True)
    hidden = models.BooleanField(default=False)  # by a moderator
    created_at = models.DateTimeField(db_index=True)

    objects = ChatQuerySet.as_manager()

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")
        indexes = [models.Index(fields=["match", "-id"], name="chat_by_match")]

    def __str__(self) -> str:
        return self.words

    @property
    def words(self) -> str:
        """A quick phrase comes in the reader's language."""
        return self.get_phrase_display() if self.phrase else self.text
