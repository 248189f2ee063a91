"""What is said at a table, and who hears it."""

from datetime import timedelta
from enum import StrEnum

from django.db import transaction

from accounts import typed_text
from accounts.models import Sanction, User
from games import clock
from games.engine import Refused
from games.engine.refusals import require
from games.matches import announce
from games.models import ChatMessage, Match
from games.models.chat import MAX_CHAT_LENGTH
from games.rates import Rate
from games.referee import OrderRefusal

SHOWN = 50
DOUBLE_TAP = timedelta(seconds=1)
OPEN_AFTER_THE_END = timedelta(hours=1)
KEPT = timedelta(days=30)


class ChatRefusal(StrEnum):
    MUTED = "muted"
    PHRASES_ONLY = "phrases_only"
    CHAT_CLOSED = "chat_closed"
    NOTHING_SAID = "nothing_said"
    TOO_LONG = "too_long"
    TOO_CHATTY = "too_chatty"


def say(match: Match, author: User, text: str = "", phrase: str = "") -> ChatMessage:
    """`match` is one that the author may see."""
    if refusal := why_silent(match, author):
        raise Refused(refusal)
    return store(match.id, _audience(match, author), author, text, phrase, may_type(match, author))


@transaction.atomic
def store(
    match_id: str, audience: ChatMessage.Audience, author: User, text: str, phrase: str, types: bool
) -> ChatMessage:
    """For an author who may speak there. `types` is false if they have only the phrases."""
    text = "" if phrase else typed_text.one_line(text)
    require(text or phrase in ChatMessage.Phrase.values, ChatRefusal.NOTHING_SAID)
    require(not text or types, ChatRefusal.PHRASES_ONLY)
    require(len(text) <= MAX_CHAT_LENGTH, ChatRefusal.TOO_LONG)
    User.objects.select_for_update(no_key=True).get(pk=author.pk)  # a double tap finds the first
    said = author.chat.filter(match=match_id, created_at__gt=clock.now() - DOUBLE_TAP).last()
    if said and (said.text, said.phrase) == (text, phrase):
        return said
    require(Rate.CHAT.spend(author.pk), ChatRefusal.TOO_CHATTY)

    message = author.chat.create(
        match_id=match_id,
        audience=audience,
        phrase=phrase,
        text=text,
        created_at=clock.now(),
    )
    announce.chat_changed(match_id)
    return message


def heard_by(match_id: str, reader: User) -> list[ChatMessage]:
    """The latest messages, oldest first."""
    messages = ChatMessage.objects.filter(match=match_id)
    if not messages.exists():  # every page asks, and the cheap question usually settles it
        return []
    return list(messages.shown_to(reader).select_related("author").order_by("-pk")[:SHOWN])[::-1]


def why_silent(match: Match, user: User) -> StrEnum | None:
    if match.status == Match.Status.WAITING and match.seat_of(user) is None:
        return OrderRefusal.NOT_SEATED
    if match.ended_at and clock.now() - match.ended_at >= OPEN_AFTER_THE_END:
        return ChatRefusal.CHAT_CLOSED
    return ChatRefusal.MUTED if is_muted(user) else None


def may_type(match: Match, user: User) -> bool:
    return match.guests_may_type or not user.is_guest


def is_muted(user: User) -> bool:
    return Sanction.objects.filter(user=user).in_force(clock.now()).exists()


def forget_old() -> None:
    ChatMessage.objects.filter(created_at__lt=clock.now() - KEPT).delete()


def _audience(match: Match, author: User) -> ChatMessage.Audience:
    if match.status == Match.Status.WAITING:
        return ChatMessage.Audience.ROOM
    return ChatMessage.Audience.TABLE if match.seat_of(author) else ChatMessage.Audience.GALLERY
