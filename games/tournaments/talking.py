"""A tournament's chat. Its lines are stored, reported and purged as a table's are."""

from enum import StrEnum

from accounts.models import User
from games import clock
from games.engine import Refused
from games.matches.refusals import TournamentRefusal
from games.models import ChatMessage, Entry, Tournament
from games.people import chat


def why_silent(tournament: Tournament, entry: Entry | None, user: User) -> StrEnum | None:
    belongs = entry and entry.status != Entry.Status.REMOVED
    if not (belongs or tournament.organiser_id == user.pk):
        return TournamentRefusal.NOT_ENTERED
    if tournament.ended_at and clock.now() - tournament.ended_at >= chat.OPEN_AFTER_THE_END:
        return chat.ChatRefusal.CHAT_CLOSED
    return chat.ChatRefusal.MUTED if chat.is_muted(user) else None


def say(tournament: Tournament, author: User, text: str = "", phrase: str = "") -> None:
    if refusal := why_silent(tournament, tournament.entries.filter(user=author).first(), author):
        raise Refused(refusal)
    audience = ChatMessage.Audience.TOURNAMENT
    chat.store(tournament.id, audience, author, text, phrase, types=not author.is_guest)
