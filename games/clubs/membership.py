"""Joining a club, and leaving it. A repeat of any of these changes nothing."""

from accounts.models import User
from games import clock
from games.engine.refusals import require
from games.matches.refusals import ClubRefusal, RoomRefusal
from games.models import Club, Member
from games.models.club import MAX_CLUBS_JOINED, MAX_MEMBERS, MAX_REQUESTS

from .locking import locked

Status = Member.Status


def join(club_id: str, user: User, code: str = "") -> Member:
    """By the club's rule, so this may only ask. The caller limits the guessing of codes."""
    with locked(club_id) as club:
        member = club.members.get_or_create(user=user)[0]  # A refusal rolls this back.
        if member.is_in:
            return member
        require(not user.is_program, RoomRefusal.NO_PROGRAMS)
        require(member.status != Status.REMOVED, ClubRefusal.REMOVED_FROM_CLUB)
        require(Club.objects.open_to(user).filter(pk=club_id).exists(), ClubRefusal.CLUB_CLOSED)
        require(club.joining != Club.Joining.CODE or code == club.code, ClubRefusal.WRONG_CODE)
        if club.joining == Club.Joining.REQUEST:
            _ask(member)
        else:
            let_in(member)
        return member


def _ask(member: Member) -> None:
    if member.asked_at:
        return
    _require_room(member)
    waiting = member.club.members.asking().count()
    require(waiting < MAX_REQUESTS, ClubRefusal.TOO_MANY_ASKING)
    member.asked_at = clock.now()
    member.save()


def let_in(member: Member) -> None:
    """Call with the club locked."""
    _require_room(member)
    set_status(member, Status.IN)


def _require_room(member: Member) -> None:
    require(member.club.members.current().count() < MAX_MEMBERS, ClubRefusal.CLUB_FULL)
    if member.user and not member.asked_at:  # A request has already been counted.
        require_room_for_another_club(member.user)


def require_room_for_another_club(user: User) -> None:
    user.lock()  # They may be joining another at this moment.
    ties = (user.memberships.current() | user.memberships.asking()).filter(club__closed_at=None)
    require(ties.count() < MAX_CLUBS_JOINED, ClubRefusal.TOO_MANY_CLUBS)


def set_status(member: Member, status: Member.Status) -> None:
    """It ends their role, and any request. Call with the club locked."""
    member.status, member.role = status, Member.Role.MEMBER
    member.since, member.asked_at = clock.now(), None
    member.save()


def leave(club_id: str, user: User) -> None:
    """This also takes back a request. Their results stay in the club's seasons."""
    with locked(club_id, even_if_closed=True) as club:
        club.members.filter(user=user).update(asked_at=None)
        if member := club.members.current().filter(user=user).first():
            require(club.closed_at or not member.owns, ClubRefusal.OWNER_STAYS)
            set_status(member, Status.LEFT)


def remove(club_id: str, member_id: int, by: User) -> None:
    """It holds until an organiser lets them back. Only the owner may remove an organiser."""
    with locked(club_id) as club:
        organiser = club.members.running().filter(user=by).first()
        member = club.members.get(pk=member_id)
        outranks = organiser and not member.owns and (organiser.owns or not member.runs)
        require(outranks, ClubRefusal.NOT_YOURS_TO_DO)
        if member.status != Status.REMOVED:
            set_status(member, Status.REMOVED)
