"""Who runs a club. Each change is checked under its lock, since roles may have just changed."""

from accounts.models import User
from games import clock
from games.engine.refusals import Refused, require
from games.matches import outbox
from games.matches.refusals import ClubRefusal
from games.models import Action, Club, Member, Notification
from games.models.club import MAX_CLUBS_OWNED, MAX_ORGANISERS
from games.moderation import audit

from . import ripples
from .locking import locked

Role, Topic = Member.Role, Notification.ClubTopic


def may_hold_one(user: User | None) -> bool:
    if user is None or user.is_guest or user.is_program or not user.is_active:
        return False
    return not user.sanctions.in_force(clock.now()).exists()


def organiser(club: Club, user: User) -> Member:
    """Their tie to it. Refuses unless they are its owner or an organiser."""
    if member := club.members.running().filter(user=user).first():
        return member
    raise Refused(ClubRefusal.NOT_YOURS_TO_DO)


def owner(club: Club, user: User) -> Member:
    member = organiser(club, user)
    require(member.owns, ClubRefusal.NOT_YOURS_TO_DO)
    return member


def has_room_to_own(user: User) -> bool:
    user.lock()  # Another club may be coming to them at this moment.
    return user.memberships.owners().filter(club__closed_at=None).count() < MAX_CLUBS_OWNED


def require_fit_to_own(heir: Member) -> None:
    require(heir.is_in and may_hold_one(heir.user), ClubRefusal.CANNOT_HOLD_ROLE)
    require(heir.user and has_room_to_own(heir.user), ClubRefusal.TOO_MANY_OWNED)


def appoint(club_id: str, member_id: int, by: User) -> None:
    with locked(club_id) as club:
        owner(club, by)
        member = club.members.get(pk=member_id)
        if not member.runs:
            require(member.is_in and may_hold_one(member.user), ClubRefusal.CANNOT_HOLD_ROLE)
            require(_has_room_for_an_organiser(club), ClubRefusal.TOO_MANY_ORGANISERS)
            set_role(member, Role.ORGANISER)
            outbox.club_news(club, Topic.APPOINTED, [member.user_id])


def stand_down(club_id: str, member_id: int, by: User) -> None:
    """The owner may do this to any organiser, and an organiser to themselves."""
    with locked(club_id) as club:
        member = club.members.get(pk=member_id)
        if member.user != by:
            owner(club, by)
        if member.role == Role.ORGANISER:
            set_role(member, Role.MEMBER)


def hand_on(club_id: str, member_id: int, by: User) -> None:
    """The old owner stays on as an organiser."""
    with locked(club_id) as club:
        heir = club.members.get(pk=member_id)
        if heir.owns:
            return
        giver = owner(club, by)
        require_fit_to_own(heir)
        require(heir.runs or _has_room_for_an_organiser(club), ClubRefusal.TOO_MANY_ORGANISERS)
        set_role(giver, Role.ORGANISER)
        set_role(heir, Role.OWNER)
        audit.record(by, Action.HAND_ON_CLUB, heir.user, detail=audit.about(club, heir))
        outbox.club_news(club, Topic.HANDED_ON, [heir.user_id])


def set_role(member: Member, role: Member.Role) -> None:
    """Call with the club locked."""
    ran, member.role = member.runs, role
    member.save(update_fields=["role"])
    ripples.member_changed(member, ran)


def _has_room_for_an_organiser(club: Club) -> bool:
    return club.members.filter(role=Role.ORGANISER).count() < MAX_ORGANISERS
