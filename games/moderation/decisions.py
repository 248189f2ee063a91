"""The one path by which a moderator acts: checked, done, logged and explained, or not at all."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names, resets
from accounts.double_taps import first_tap
from accounts.models import User
from games import clock
from games.engine import Refused
from games.models import Action, AuditEntry, Club, Notice, Report
from games.rooms import departures

from . import audit, measures, notices, reporters, staff
from .cases import IMPOSES, LIFTS, Case
from .measures import Decision

_VERDICTS = {Action.DISMISS, Action.UPHOLD}
_LENIENT_ACTIONS = {Action.UNHIDE, Action.REPAIR, *LIFTS}
_AT_TABLES = {Action.REMOVE_TITLE, Action.CLOSE_ROOM}  # These go on the record of the table's host.
_MOMENT = timedelta(minutes=1)


def decide(moderator: User, case: Case, decision: Decision) -> None:
    """Raise `ValidationError` if it cannot be done. Sending one decision twice is harmless."""
    _check(decision)
    with transaction.atomic():
        case = case.locked()
        since = list(case.history()[decision.seen :])
        if _is_repeat(moderator, case, decision, since[-len(decision.actions) :]):
            return
        # Their own decisions since do not matter, unless this repeats one that is not the latest.
        others = any(entry.moderator_id != moderator.pk for entry in since)
        if others or _is_repeat(moderator, case, decision, since):
            message = _("Another decision was made while you had this page open. Look again.")
            raise ValidationError(message, code="overtaken")
        if not decision.actions <= set(case.actions_for(moderator)):
            raise _out_of_date()
        reporters.require_unnamed(moderator, _accused_readers(case, decision), decision.reason)
        if case.player and case.player.is_staff and Action.BAN in decision.actions:
            # Otherwise lifting the ban would restore their rights.
            staff.stand_down(moderator, case.player)
        answered = [] if decision.actions <= _LENIENT_ACTIONS else case.open_reports()
        answered += case.open_appeals(decision.actions)
        report = case.report or next(iter(answered), None)
        # Lifts come first, so that one decision can turn a suspension into a mute.
        for action in sorted(decision.actions, key=lambda a: (a not in LIFTS, [*Action].index(a))):
            _take(moderator, case, decision, action, report)
        for each in answered:
            _close(each, decision)
    if case.player and decision.actions & {Action.SUSPEND, Action.BAN}:
        # This runs outside the locks. If it is lost, their turns time out and a bot stands in.
        departures.withdraw(case.player)


@transaction.atomic
def issue_reset_link(superuser: User, player: User, reason: str, request: HttpRequest) -> str:
    """The link is as good as the password, so it is stored nowhere."""
    if not superuser.is_superuser:
        raise PermissionDenied
    if not player.is_active:
        raise ValidationError(_("This account is closed, so a link would not let them in."))
    with first_tap(request) as first:
        if first:
            audit.record(superuser, Action.RESET_LINK, player, reason)
            notices.send(player.pk, Notice.Kind.RESET_LINK, reason)
    return resets.reset_link(request, player)


def _check(decision: Decision) -> None:
    actions = decision.actions
    if not actions:
        raise ValidationError({"actions": _("Choose what to do.")})
    if not decision.reason:
        raise ValidationError({"reason": _("Give a reason.")})
    if (actions & _VERDICTS and len(actions) > 1) or len(actions & IMPOSES.keys()) > 1:
        raise ValidationError({"actions": _("Those cannot be done together.")})
    if actions & {Action.MUTE, Action.SUSPEND} and not decision.span:
        raise ValidationError({"span": _("Choose how long it lasts.")})


def _accused_readers(case: Case, decision: Decision) -> list[User | None]:
    """Those who will read the reason, other than as reporters."""
    is_appeal = case.report and case.report.is_appeal
    if decision.actions <= ({Action.UPHOLD} if is_appeal else _VERDICTS):
        return []
    if case.match and not case.report:
        return [seat.user for seat in case.match.seats.all()]
    return [case.player]


def _is_repeat(moderator: User, case: Case, decision: Decision, entries: list[AuditEntry]) -> bool:
    """Whether these entries record this same decision, on the same things to the same effect."""

    def records_it(entry: AuditEntry) -> bool:
        lasts = entry.until and entry.until - entry.created_at
        return (
            (entry.moderator_id, entry.reason) == (moderator.pk, decision.reason)
            and (entry.match_id, entry.message_id) == (case.match_id, case.message_id)
            and (case.report is None or entry.report_id == case.report.pk)
            and (
                case.player is None
                or entry.player_id == case.player.pk
                or entry.action in _AT_TABLES
            )
            and (not (lasts and decision.span) or abs(lasts - decision.span) < _MOMENT)
            and (entry.action != Action.RENAME or entry.detail == names.tidy(decision.new_name))
        )

    return decision.actions <= {entry.action for entry in entries if records_it(entry)}


def _out_of_date() -> ValidationError:
    return ValidationError(_("That cannot be done now. Look again."), code="out_of_date")


def _take(
    moderator: User, case: Case, decision: Decision, action: Action, report: Report | None
) -> None:
    try:
        effect = measures.take(action, case, decision)
    except Refused:  # An overdue move has just ended the match.
        raise _out_of_date() from None
    audit.record(
        moderator,
        action,
        effect.player,
        decision.reason,
        detail=effect.detail,
        until=effect.until,
        report_id=report.pk if report else None,
        match_id=case.match_id,
        message_id=case.message_id,
    )
    addressee = _addressee(case, decision)
    for user_id in effect.told:
        reason = decision.reason if addressee in (None, user_id) else ""
        # A title is its host's words, which the others may never have been shown.
        titled = action in _AT_TABLES and not (effect.player and effect.player.pk == user_id)
        detail = "" if titled else effect.detail
        notices.send(user_id, Notice.Kind(action), reason, detail, effect.until)


def _addressee(case: Case, decision: Decision) -> int | None:
    """The id of the user that the reason is for: None for the whole table, or 0 if deleted."""
    if case.player or case.report:
        return case.player.pk if case.player else 0
    if case.match and Action.REMOVE_TITLE in decision.actions:
        return case.match.host_id or 0
    return None


def _close(report: Report, decision: Decision) -> None:
    dismissed = Action.DISMISS in decision.actions
    report.status = Report.Status.DISMISSED if dismissed else Report.Status.UPHELD
    report.closed_at = clock.now()
    report.save(update_fields=["status", "closed_at"])
    # The reporter is told why a report was dismissed. Any other reason is written for the accused.
    reason = decision.reason if dismissed else ""
    if report.reporter_id and report.is_appeal:
        if decision.actions.isdisjoint(LIFTS):  # a lift has a notice of its own
            notices.send(report.reporter_id, Notice.Kind.ANSWERED, reason)
    elif report.reporter_id:
        notices.send(report.reporter_id, Notice.Kind.HANDLED, reason, _reported_as(report))


def _reported_as(report: Report) -> str:
    """Whoever reported a club may be a stranger to it, who is not told who owns it."""
    club = Club.objects.filter(pk=report.club_id).first()
    return club.shown_name if club else report.player_name
