"""No notice is sent that is out of date. Each is judged here afresh, by what it says."""

from datetime import timedelta

from accounts.models import Block
from games import clock
from games.models import Admission, Entry, Match, Notification, Report, Series, Tournament

from ..people import is_barred
from .registry import Fault, of_every_notice

Kind, Topic = Notification.Kind, Notification.Topic
OLD_NEWS = timedelta(days=3, minutes=1)


@of_every_notice
def no_notice_is_out_of_date(story):
    reader = story.notification.user
    if not reader.is_active or is_barred(reader):
        yield Fault(f"A notice ({story.kind}) goes to someone who cannot come", str(reader))
    for claim, holds in _CLAIMS[story.kind](story, reader).items():
        if not holds:
            yield Fault(
                f"A notice ({story.kind}) is sent, though it is untrue that {claim}",
                f"To {reader}: {story.headline}",
            )


def _turn(story, reader):
    seat = story.match.seats.filter(user=reader, resigned=False).first()
    return {
        "the match is in play": story.match.status == Match.Status.PLAYING,
        "they have time to move": seat and seat.due_at and seat.due_at > clock.now(),
    }


def _invitation(story, reader):
    match = story.match
    asked = match.admissions.filter(user=reader, status=Admission.Status.INVITED).first()
    sender = asked and asked.invited_by
    return {
        "the table is waiting": match.status == Match.Status.WAITING,
        "a seat is free": match.seats.count() < match.seat_count,
        "they have yet to sit": not match.seats.filter(user=reader).exists(),
        "its sender is at the table": sender and match.seats.filter(user=sender).exists(),
        "they may meet its sender": sender and not Block.objects.between(sender, reader),
    }


def _ending(story, reader):
    return {"it has just ended": clock.now() - story.match.ended_at <= OLD_NEWS}


def _club(story, reader):
    club = story.notification.club
    if story.notification.topic != Notification.ClubTopic.WEBHOOK_STOPPED:
        return {"they have a tie to the club": club.members.filter(user=reader).exists()}
    return {
        "they run the club": club.is_run_by(reader),
        "its webhook has stopped": club.webhook.status in club.webhook.STOPPED,
    }


def _tournament(story, reader):
    if story.notification.club:
        return _club(story, reader)
    tournament = story.notification.tournament
    entry = tournament.entries.filter(user=reader).first() or Entry()
    rounds = tournament.round_count + tournament.has_final
    weekly = tournament.series or Series()
    claims = {
        Topic.CHECK_IN: {
            "it has yet to start": tournament.status == Tournament.Status.OPEN,
            "they have yet to check in": entry.status == Entry.Status.EXPECTED,
        },
        Topic.UNSEATED: {
            "they have lost their seat": entry.status == Entry.Status.EXPECTED,
            "a round is left": not tournament.is_over and tournament.rounds.count() < rounds,
        },
        Topic.RESULT: {"they have a place": tournament.is_over and entry.rank},
        Topic.CALLED_OFF: {
            "it is over": tournament.is_over,
            "nobody has a place": not tournament.entries.exclude(rank=None).exists(),
        },
        Topic.TERMS_CHANGED: {"it is not over": not tournament.is_over},
        Topic.ROUNDS_CHANGED: {"it is being played": tournament.status == "playing"},
        Topic.CORRECTED: {"a result was corrected": tournament.corrections.exists()},
        Topic.REMOVED: {"they are removed": entry.status == Entry.Status.REMOVED},
        Topic.LET_BACK: {"they are no longer removed": entry.status != Entry.Status.REMOVED},
        Topic.WEEK_SKIPPED: {"a week is skipped": weekly.is_running and weekly.skipped},
        Topic.WEEK_RESTORED: {"it runs": weekly.is_running},
        Topic.SERIES_STOPPED: {"it has stopped": weekly.status == Series.Status.STOPPED},
        Topic.SERIES_RESTING: {"it is resting": weekly.status == Series.Status.RESTING},
        Topic.SERIES_WOKEN: {"it runs": weekly.is_running},
    }
    return claims.get(story.notification.topic, {})


def _report(story, reader):
    return {
        "they are staff": reader.is_staff,
        "a report is open": Report.objects.filter(status=Report.Status.OPEN).exists(),
    }


# What each kind of notice takes for granted. A new kind needs its row.
_CLAIMS = {
    Kind.TURN: _turn,
    Kind.DEADLINE: _turn,
    Kind.INVITATION: _invitation,
    Kind.ENDED: _ending,
    Kind.TOURNAMENT: _tournament,
    Kind.REPORT: _report,
}
