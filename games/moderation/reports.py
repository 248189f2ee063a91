"""Making a report or an appeal. A player can be reported in spite of any block or kick."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts.models import Block, Sanction, User
from games import clock
from games.matches import outbox
from games.models import ChatMessage, Club, Match, Report, Tournament
from games.rates import Rate

from . import evidence, reading


class TooManyReports(Exception):
    pass


def could_read(reader: User, message: ChatMessage) -> bool:
    """A reader who has since blocked the author could read it, but not one who was blocked."""
    if Block.objects.filter(blocker=message.author_id, blocked=reader).exists():
        return False
    if message.match_id is None:
        # A tournament's id cannot be guessed, but a message's can, so its address is not enough.
        return Tournament.objects.listed_for(reader).filter(chat=message).exists()
    match = Match.objects.find(message.match_id, reader)
    audience = ChatMessage.Audience(message.audience)
    return match is not None and audience.reaches(seated=match.seat_of(reader) is not None)


def shared_table(reporter: User, player: User, match_id: str) -> Match | None:
    """The table, if `player` has been at it and it is no secret from `reporter`."""
    if not match_id:
        return None
    known = Q(visibility=Match.Visibility.PUBLIC)
    for ties in (reporter.seats, reporter.admissions, reporter.chat):
        known |= Q(pk__in=ties.values("match"))
    visited = Q()
    for ties in (player.seats, player.admissions, player.chat):
        visited |= Q(pk__in=ties.values("match"))
    return Match.objects.listed().filter(known, visited, pk=match_id).first()


def of_message(reporter: User, message_id: int) -> Report | None:
    return reporter.reports_made.filter(message_id=message_id).first()


def of_player(reporter: User, player: User, match: Match | None) -> Report | None:
    """Their open report of that player. Once it is closed, they may make another."""
    still_open = reporter.reports_made.filter(message_id=None, club_id="", closed_at=None)
    return still_open.filter(player=player, match_id=match.id if match else "").first()


def of_club(reporter: User, club: Club) -> Report | None:
    return reporter.reports_made.filter(club_id=club.id, closed_at=None).first()


def report_message(reporter: User, message: ChatMessage, category: str, note: str = "") -> None:
    if not of_message(reporter, message.pk):
        report = Report(
            message_id=message.pk, match_id=message.match_id or "", category=category, note=note
        )
        _file(report, reporter, message.author, evidence.of_message(message))


def report_player(
    reporter: User, player: User, match: Match | None, category: str, note: str = ""
) -> None:
    if not of_player(reporter, player, match):
        report = Report(match_id=match.id if match else "", category=category, note=note)
        _file(report, reporter, player, evidence.of_player(player, match))


def report_club(reporter: User, club: Club, category: str, note: str = "") -> None:
    """It goes on the record of its owner, who answers for its words."""
    if not of_club(reporter, club):
        owner = User.objects.filter(pk__in=club.members.owners().values("user")).first()
        report = Report(club_id=club.id, category=category, note=note)
        _file(report, reporter, owner, evidence.of_club(club))


def appeal(sanction: Sanction, note: str) -> None:
    """Each sanction can be appealed once."""
    player = sanction.user
    report = Report(sanction=sanction, category=Report.Category.APPEAL, note=note)
    _save(report, player, player, evidence.of_player(player, None))


def _file(report: Report, reporter: User, player: User | None, found: evidence.Evidence) -> None:
    if not Rate.REPORTS.spend(reporter.pk):
        raise TooManyReports
    _save(report, reporter, player, found)


def _save(report: Report, reporter: User, player: User | None, found: evidence.Evidence) -> None:
    report.reporter, report.reporter_name = reporter, reporter.username
    if player:
        report.player, report.player_name = player, player.username
        report.about_staff = player.is_staff or player.is_superuser
    report.evidence = evidence.EVIDENCE.dump(found)
    report.created_at = clock.now()
    with suppress(IntegrityError), transaction.atomic():  # A double press would save it twice.
        report.save()
        parties = [reporter.pk, report.player_id or 0]
        outbox.reported(reading.who_can_read(report).exclude(pk__in=parties))
