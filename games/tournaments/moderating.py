"""A moderator's measures on tournaments: checked, done, logged and explained, or not at all."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.models import User
from games import clock
from games.matches import announce
from games.models import Action, Correction, Entry, Notice, RealTable, Tournament
from games.moderation import audit, notices, reach, reporters, staff

from . import organising, real_tables, removing, scheduling

_MEASURES = {
    Action.HOLD_ROUNDS: organising.pause,
    Action.RESUME_ROUNDS: organising.resume,
    Action.END_TOURNAMENT: scheduling.end_and_stop,
    Action.REMOVE_TITLE: organising.remove_title,
}
_ENTRY_MEASURES = {Action.REMOVE_ENTRY: removing.expel, Action.RESTORE_ENTRY: removing.restore}


@transaction.atomic
def decide(moderator: User, action: Action, row: Tournament | Entry, reason: str) -> bool:
    """False if there was nothing to do. The organiser, or the player, is told why.

    Raises `ValidationError` if it is not theirs to do, and `Refused` if it cannot be done now.
    """
    if not staff.moderates(moderator):
        raise PermissionDenied
    # Locked, so that no member of staff enters between the check and the measure.
    locked = Tournament.objects.select_for_update(no_key=True)
    tournament = locked.get(pk=row.tournament_id if isinstance(row, Entry) else row.pk)
    player = row.user if isinstance(row, Entry) else tournament.organiser
    reach.require(_may(moderator, action, tournament, player))
    reporters.require_unnamed(moderator, [player], reason)
    if isinstance(row, Entry):
        if not _ENTRY_MEASURES[action](tournament.pk, row.pk):
            return False
    elif _changes_nothing(action, tournament):
        return False
    else:
        _MEASURES[action](tournament.pk)
    audit.record(moderator, action, player, reason, detail=f"{tournament.id} {tournament.title}")
    if player:
        title = tournament.title if player == tournament.organiser else tournament.shown_title
        notices.send(player.pk, Notice.Kind(action), reason, title)
    return True


def _may(moderator: User, action: Action, tournament: Tournament, player: User | None) -> bool:
    if action is Action.REMOVE_TITLE:
        return reach.covers(moderator, player)
    if action in _ENTRY_MEASURES and player and not reach.outranks(moderator, player):
        return False
    return reach.covers_tournament(moderator, tournament)


def _changes_nothing(action: Action, tournament: Tournament) -> bool:
    if action is Action.RESUME_ROUNDS:
        return not tournament.paused_until or tournament.paused_until <= clock.now()
    return action is Action.REMOVE_TITLE and not tournament.title


@transaction.atomic
def remove_reason(moderator: User, correction: Correction, reason: str) -> bool:
    """As `decide`. The correction itself stands: to undo its effect, annul the match."""
    if not staff.moderates(moderator):
        raise PermissionDenied
    author, action = correction.author, Action.REMOVE_REASON
    reach.require(reach.covers(moderator, author))
    reporters.require_unnamed(moderator, [author], reason)
    announce.tournament_changed(correction.tournament_id)
    if not Correction.objects.filter(pk=correction.pk).exclude(reason="").update(reason=""):
        return False
    more = {"detail": correction.reason, "match_id": correction.match_id}
    audit.record(moderator, action, author, reason, **more)
    if author:
        notices.send(author.pk, Notice.Kind(action), reason, correction.reason)
    return True


@transaction.atomic
def annul(moderator: User, table: RealTable, reason: str) -> bool:
    """As `decide`. Those who sat there are told why."""
    if not staff.moderates(moderator):
        raise PermissionDenied
    locked = Tournament.objects.select_for_update(no_key=True)
    tournament = locked.get(pk=table.round.tournament_id)
    reach.require(reach.covers_tournament(moderator, tournament))
    seated = list(User.objects.filter(entries__placings__real_table=table))
    reporters.require_unnamed(moderator, seated, reason)
    if not real_tables.annul(tournament.id, table.id):
        return False
    audit.record(moderator, Action.ANNUL, None, reason, detail=f"{tournament.id} {table}")
    for player in seated:
        notices.send(player.pk, Notice.Kind.ANNUL, reason)
    return True
