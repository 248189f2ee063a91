"""A moderator's measures on clubs: checked, done, logged and explained, or not at all."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied

from accounts.models import User
from games.engine.refusals import require
from games.matches.refusals import ClubRefusal
from games.models import Action, Club, Entry, Member, Notice, Season
from games.moderation import audit, notices, reach, reporters, staff

from . import founding, membership, roles, succession, typed_names
from .locking import locked

_WORDS = {Action.REMOVE_NAME: "name", Action.REMOVE_ABOUT: "about", Action.REMOVE_TITLE: "name"}


def decide(moderator: User, action: Action, row: Club | Member | Season, reason: str) -> bool:
    """False if there was nothing to do. The club's owner, or the member, is told why.

    Raises `ValidationError` if it is not theirs to do, and `Refused` if it cannot be done now.
    """
    if not staff.moderates(moderator):
        raise PermissionDenied
    with locked(row.pk if isinstance(row, Club) else row.club_id, even_if_closed=True) as club:
        member = club.members.filter(pk=row.pk).first() if isinstance(row, Member) else None
        owner = User.objects.filter(pk__in=club.members.owners().values("user")).first()
        player = member.user if member and action is not Action.HAND_ON_CLUB else owner
        reach.require(_may(moderator, action, club, member, owner))
        reporters.require_unnamed(moderator, [player], reason)
        subject = club.seasons.filter(pk=row.pk).first() if isinstance(row, Season) else club
        words = getattr(subject, _WORDS.get(action, "name"), "")
        shown = words if player == owner else club.shown_name
        if isinstance(row, Member):
            done = member is not None and _MEMBER_MEASURES[action](club, member)
        elif action is Action.CLOSE_CLUB:
            done = _close(club)
        elif done := bool(words):
            type(row).objects.filter(pk=row.pk).update(**{_WORDS[action]: ""})
        if done:
            about = audit.about(club, member) if member else club.id
            audit.record(moderator, action, player, reason, detail=f"{about} {words}")
            if player:
                notices.send(player.pk, Notice.Kind(action), reason, shown)
    return done


def erase_name(moderator: User, action: Action, row: Member | Entry, reason: str) -> bool:
    """As `decide`. It changes no result and touches no account, so any moderator may."""
    if not staff.moderates(moderator):
        raise PermissionDenied
    record = row.member or row if isinstance(row, Entry) else row
    venue = record.club if isinstance(record, Member) else record.tournament
    return typed_names.erase(venue, record.pk, moderator, reason)


def _may(
    moderator: User, action: Action, club: Club, member: Member | None, owner: User | None
) -> bool:
    if action in _WORDS:
        return reach.covers(moderator, owner)
    is_penalty = action is not Action.HAND_ON_CLUB
    if is_penalty and member and member.user and not reach.outranks(moderator, member.user):
        return False
    return reach.covers_club(moderator, club)


def _close(club: Club) -> bool:
    was_open = club.closed_at is None
    founding.shut(club)
    return was_open


def _expel(club: Club, member: Member) -> bool:
    """An owner's club must be handed on first, or closed."""
    require(club.closed_at or not member.owns, ClubRefusal.OWNER_STAYS)
    if member.expelled:
        return False
    club.members.filter(pk=member.pk).update(expelled=True)
    if member.status != Member.Status.REMOVED:
        membership.set_status(member, Member.Status.REMOVED)
    return True


def _restore(club: Club, member: Member) -> bool:
    if member.status != Member.Status.REMOVED:
        return False
    club.members.filter(pk=member.pk).update(expelled=False)
    # They may never have been a member, and it is not for a moderator to let them in.
    membership.set_status(member, Member.Status.LEFT)
    club.seasons.look_again()
    return True


def _hand_on(club: Club, heir: Member) -> bool:
    if heir.owns:
        return False
    require(not club.closed_at, ClubRefusal.CLUB_CLOSED)
    roles.require_fit_to_own(heir)
    succession.give(club, heir)
    return True


_MEMBER_MEASURES: dict[Action, Callable[[Club, Member], bool]] = {
    Action.REMOVE_MEMBER: _expel,
    Action.RESTORE_MEMBER: _restore,
    Action.HAND_ON_CLUB: _hand_on,
}
