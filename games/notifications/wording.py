"""What a notification says, if it is still true. Nothing here reads a card."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Block
from games.engine.state import Controller, Ending, Swapping
from games.matches import holidays
from games.models import Club, Match, Notification, Seat, Tournament
from games.moderation import reading
from games.repair.checking import UNREADABLE
from games.rooms import invitations

from . import club_news, tournament_news

Kind = Notification.Kind


@dataclass(frozen=True, slots=True)
class Story:
    """A notification's words, as plain text in whichever language and time zone are active."""

    notification: Notification
    seat: Seat | None = None
    sender: str = ""  # of an invitation

    @property
    def match(self) -> Match:
        assert self.notification.match
        return self.notification.match

    @property
    def tag(self) -> str:
        """A later story with the same tag replaces this one."""
        return self.notification.match_id or self.notification.tournament_id or self.kind

    @property
    def kind(self) -> str:
        return self.notification.kind

    @property
    def path(self) -> str:
        return self.match.get_absolute_url()

    @property
    def deadline(self) -> datetime | None:
        return self.seat.due_at if self.seat else None

    @property
    def headline(self) -> str:
        match self.kind:
            case Kind.TURN:
                return self._wanted()
            case Kind.DEADLINE:
                return _("Your time is running out")
            case Kind.ENDED:
                return self._result()
        if self.match.origin == Match.Origin.REMATCH:
            return _("%(name)s wants a rematch") % {"name": isolated(self.sender)}
        return _("%(name)s invites you to play") % {"name": isolated(self.sender)}

    @property
    def table(self) -> str:
        """Which match it is about."""
        # An invitation omits the title, or anyone could have the site mail their words.
        if self.seat is None:
            seats = {"seats": self.match.seat_count}
            if self.match.turn_hours:
                return _("A correspondence match for %(seats)d") % seats
            return _("A live match for %(seats)d") % seats
        rivals = (isolated(seat.name) for seat in self.match.seats.all() if seat != self.seat)
        company = _("With %(names)s") % {"names": ", ".join(rivals)}
        title, current = self.match.shown_title, self.match.tournament_round
        author = current.tournament.organiser if current else self.match.host
        if title and author and not Block.objects.between(author, self.notification.user):
            return f"{isolated(title)} · {company}"
        return company

    @property
    def time_limit(self) -> str:
        if not self.deadline or self._nothing_at_stake():
            return ""
        words, current = _("You have until %(when)s (%(zone)s)."), self.match.tournament_round
        if current and current.ends_at <= self.deadline:
            words = _("You have until the round ends, on %(when)s (%(zone)s).")
        return words % when_and_zone(self.deadline)

    def _nothing_at_stake(self) -> bool:
        """A stand-in keeps a casual seat for as long as the others play on."""
        away = self.seat and self.seat.controller == Controller.STAND_IN
        return bool(away and not self.match.rated and not self.match.state().paused)

    def _wanted(self) -> str:
        state = self.match.state()
        if state.paused:
            return _("The match is paused until you come back")
        if self.seat and self.seat.position in state.away:
            return _("A bot is playing for you until you come back")
        if state.window_open:
            return _("A discard waits for your answer")
        if isinstance(state.phase, Swapping):
            return _("Choose a card to give in a swap")
        return _("It is your turn")

    def _result(self) -> str:
        assert self.seat
        if self.match.annulled_at or self.match.ending == Ending.ABORTED:
            return _("Your match was stopped")
        if self.match.ending == Ending.ABANDONED:
            return _("Your match was abandoned")
        if self.match.is_void:
            return _("The match ends with no winner.")
        if self.seat.unearned:
            return _("First place, not counted")
        if self.seat.place == 1:
            return _("You won the match")
        place = {"place": self.seat.place, "seats": self.match.seat_count}
        return _("The match is over: place %(place)s of %(seats)s") % place


class ReportStory(Story):
    """For a moderator. It quotes nothing, since mail and lock screens are not private."""

    @property
    def path(self) -> str:
        return reverse("admin:games_report_changelist")

    @property
    def headline(self) -> str:
        return _("A new report is waiting")

    @property
    def table(self) -> str:
        count = reading.open_reports_for(self.notification.user).count()
        return _("Open reports: %(count)s") % {"count": count}


class TournamentStory(Story):
    """Only entrants and its club's members get it, so it may quote the tournament's title."""

    @property
    def tournament(self) -> Tournament:
        assert self.notification.tournament
        return self.notification.tournament

    @property
    def path(self) -> str:
        night = self.tournament
        if self.notification.topic == Notification.Topic.NIGHT:  # where they can answer either way
            return reverse("club_nights", args=[night.club_id], fragment=f"night-{night.id}")
        return night.get_absolute_url()

    @property
    def headline(self) -> str:
        return tournament_news.headline(self.notification)

    @property
    def table(self) -> str:
        name, start = isolated(self.tournament.name), self.tournament.starts_at
        club = self.tournament.club
        if club and Club.objects.readable_by(self.notification.user).contains(club):
            name = f"{isolated(club.shown_name)} · {name}"
        if start and self.notification.topic in tournament_news.DATED:
            return "{name} · {when} ({zone})".format(name=name, **when_and_zone(start))
        return name


class ClubStory(Story):
    """Only those who have come to the club get it, so it may quote the club's name."""

    @property
    def club(self) -> Club:
        assert self.notification.club
        return self.notification.club

    @property
    def tag(self) -> str:
        return self.club.id

    @property
    def path(self) -> str:
        return reverse(club_news.of(self.notification).route, args=[self.club.id])

    @property
    def headline(self) -> str:
        return club_news.headline(self.notification)

    @property
    def table(self) -> str:
        return isolated(self.club.shown_name)


def of(notification: Notification) -> Story | None:
    """Return None if it is out of date. Only those that a move outdates are ever deleted."""
    reader, match = notification.user, notification.match
    if notification.kind == Kind.TOURNAMENT:
        news = (ClubStory if notification.club_id else TournamentStory)(notification)
        return news if news.headline else None
    if match is None:
        return ReportStory(notification) if reading.open_reports_for(reader).exists() else None
    if notification.kind == Kind.INVITATION:
        invitation = invitations.awaiting(reader).filter(match=match).first()
        sender = invitation.invited_by if invitation else None
        return Story(notification, sender=sender.username) if sender else None
    seat = match.seat_of(reader)
    if seat is None or (notification.kind != Kind.ENDED and seat.due_at is None):
        return None
    if notification.kind != Kind.ENDED and not _can_be_read(match):
        return None  # Nobody can move in a broken match, and it must not break the inbox.
    if notification.kind == Kind.DEADLINE and match.allows_leave and holidays.current(reader):
        return None  # their clock has stopped
    return Story(notification, seat)


def _can_be_read(match: Match) -> bool:
    try:
        match.state()
    except UNREADABLE:
        return False
    return True


def isolated(text: str) -> str:
    """Isolate right-to-left text, as <bdi> does, so that it cannot reorder the sentence."""
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text)
    return f"\u2068{text}\u2069" if backwards else text


def when_and_zone(moment: datetime) -> dict[str, str]:
    local = timezone.localtime(moment)
    # Translators: a date, in Django's format characters: "Friday 4 January, 18:30".
    when, name = date_format(local, _("l j F, H:i")), local.tzname() or ""
    return {"when": when, "zone": name if name.isalpha() else f"UTC{name}"}  # It may be a number.
