"""A tournament's chat. Its lines are stored, reported and purged as a table's are."""

from enum import StrEnum

from accounts.models import User
from games.engine import Refused
from games.matches.refusals import TournamentRefusal
from games.models import ChatMessage, Entry, Tournament
from games.people import chat


def why_silent(
    tournament: Tournament, entry: Entry | None, user: chat.Listener, organises: bool
) -> StrEnum | None:
    belongs = entry and entry.status != Entry.Status.REMOVED
    if not (belongs or organises):
        return TournamentRefusal.NOT_ENTERED
    return chat.why_closed(tournament, user)


def say(tournament: Tournament, author: User, text: str = "", phrase: str = "") -> None:
    entry = tournament.entries.filter(user=author).first()
    organises = author.pk in tournament.organisers()
    if refusal := why_silent(tournament, entry, chat.listener(author), organises):
        raise Refused(refusal)
    audience = ChatMessage.Audience.TOURNAMENT
    chat.store(tournament, audience, author, text, phrase, types=not author.is_guest)
