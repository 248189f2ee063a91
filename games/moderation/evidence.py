"""What a report keeps: copies, since chat is purged and tables and accounts are deleted."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from games.models import ChatMessage, Club, Match, Report
from games.models.formats import Codec

LINES_EITHER_SIDE = 10
RECENT_LINES = 20
RECENT_TITLES = 10


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    match_id: str  # empty at a tournament
    author_id: int
    author: str
    audience: ChatMessage.Audience
    phrase: str
    text: str
    at: datetime

    @property
    def words(self) -> str:
        return ChatMessage(phrase=self.phrase, text=self.text).words


@dataclass(frozen=True, slots=True)
class Evidence:
    title: str = ""  # the table's
    seated: tuple[str, ...] = ()
    chat: tuple[Line, ...] = ()  # at the table, oldest first
    recent: tuple[Line, ...] = ()  # the player's own, at any table
    titles: tuple[str, ...] = ()  # of the tables that the player hosted
    club: tuple[str, ...] = ()  # its name, what it says about itself, and its seasons' names


EVIDENCE = Codec[Evidence](Evidence)


def kept_in(report: Report) -> Evidence:
    return EVIDENCE.load(report.evidence)


def of_message(message: ChatMessage) -> Evidence:
    match = Match.objects.listed().filter(pk=message.match_id).first()
    return Evidence(*_heading(match), chat=around(message))


def of_player(player: User, match: Match | None) -> Evidence:
    hosted = player.hosted_matches.exclude(title="").order_by("-created_at")
    return Evidence(
        *_heading(match),
        chat=_last(match.chat.all(), RECENT_LINES) if match else (),
        recent=_last(player.chat.all(), RECENT_LINES),
        titles=tuple(dict.fromkeys(hosted.values_list("title", flat=True)[:RECENT_TITLES])),
    )


def of_club(club: Club) -> Evidence:
    seasons = club.seasons.values_list("name", flat=True)[:RECENT_TITLES]
    return Evidence(club=(club.name, club.about, *seasons))


def around(message: ChatMessage) -> tuple[Line, ...]:
    """The lines around a message. Spectators' lines are included only if it is one of theirs."""
    chat = ChatMessage.objects.filter(match=message.match_id, tournament=message.tournament_id)
    if not (message.match_id or message.tournament_id):  # its tournament has been deleted
        chat = chat.none()
    if message.audience != ChatMessage.Audience.GALLERY:
        chat = chat.exclude(audience=ChatMessage.Audience.GALLERY)
    after = chat.filter(pk__gt=message.pk).select_related("author").order_by("pk")
    before = _last(chat.filter(pk__lt=message.pk), LINES_EITHER_SIDE)
    return (*before, _line(message), *map(_line, after[:LINES_EITHER_SIDE]))


def _heading(match: Match | None) -> tuple[str, tuple[str, ...]]:
    return (match.title, tuple(match.stored_names)) if match else ("", ())


def _last(chat: QuerySet[ChatMessage], count: int) -> tuple[Line, ...]:
    return tuple(map(_line, chat.select_related("author").order_by("-pk")[:count]))[::-1]


def _line(message: ChatMessage) -> Line:
    return Line(
        id=message.pk,
        match_id=message.match_id or "",
        author_id=message.author_id,
        author=message.author.username,
        audience=ChatMessage.Audience(message.audience),
        phrase=message.phrase,
        text=message.text,
        at=message.created_at,
    )
