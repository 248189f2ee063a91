"""Joining a club, and leaving it. A repeat of any of these changes nothing."""

from accounts.models import SiteSettings, User
from games import clock
from games.engine.refusals import Refused, require
from games.matches import outbox
from games.matches.refusals import ClubRefusal, RoomRefusal, TournamentRefusal
from games.models import Action, Club, Member, Notification
from games.models.club import MAX_CLUBS_JOINED, MAX_MEMBERS, MAX_REQUESTS
from games.moderation import audit
from games.rates import Rate

from . import ripples, roles
from .locking import locked

Status, Topic = Member.Status, Notification.ClubTopic


def join(club_id: str, user: User, code: str = "") -> Member:
    """By the club's rule, so this may only ask. The caller limits the guessing of codes."""
    with locked(club_id) as club:
        member = club.members.get_or_create(user=user)[0]  # A refusal rolls this back.
        if member.is_in:
            return member
        if refusal := why_shut_out(user):
            raise Refused(refusal)
        require(member.status != Status.REMOVED, ClubRefusal.REMOVED_FROM_CLUB)
        require(Club.objects.open_to(user).contains(club), ClubRefusal.NOT_YOURS_TO_DO)
        require(club.joining != Club.Joining.CODE or code == club.code, ClubRefusal.WRONG_CODE)
        if club.joining != Club.Joining.REQUEST:
            let_in(member)
        elif not member.asked_at:
            _ask(member)
        return member


def why_shut_out(user: User) -> RoomRefusal | None:
    """The refusal, if their kind of account cannot join."""
    if user.is_program:
        return RoomRefusal.NO_PROGRAMS
    return RoomRefusal.NO_GUESTS if user.is_guest and not SiteSettings.current().guests else None


def why_no_newcomer(club: Club) -> ClubRefusal | None:
    if club.closed_at:
        return ClubRefusal.CLUB_CLOSED
    if _is_full(club):
        return ClubRefusal.CLUB_FULL
    is_swamped = club.joining == Club.Joining.REQUEST and not _takes_requests(club)
    return ClubRefusal.TOO_MANY_ASKING if is_swamped else None


def _is_full(club: Club) -> bool:
    return club.members.current().count() >= MAX_MEMBERS


def _takes_requests(club: Club) -> bool:
    return club.requests().count() < MAX_REQUESTS


def _ask(member: Member) -> None:
    club = member.club
    _require_room(member)
    require(_takes_requests(club), ClubRefusal.TOO_MANY_ASKING)
    # Each request may send mail, so nobody can ask again and again.
    require(Rate.INVITATIONS_POSTED.spend(f"{member.user_id}>{club.id}"), RoomRefusal.TOO_OFTEN)
    # Whoever has yet to read of an earlier request that still waits is not told again.
    told = club.notifications.filter(topic=Topic.ASKED, read_at=None).values("user")
    organisers = club.members.running()
    if club.requests().exists():
        organisers = organisers.exclude(user__in=told)
    member.asked_at = clock.now()
    member.save(update_fields=["asked_at"])
    outbox.club_news(club, Topic.ASKED, organisers.values_list("user", flat=True))


def approve(club_id: str, member_id: int, by: User) -> None:
    with locked(club_id) as club:
        roles.organiser(club, by)
        if member := club.requests().filter(pk=member_id).first():
            let_in(member)
            outbox.club_news(club, Topic.LET_IN, [member.user_id])


def decline(club_id: str, member_id: int, by: User) -> None:
    with locked(club_id) as club:
        roles.organiser(club, by)
        if member := club.members.asking().filter(pk=member_id).first():
            member.asked_at = None
            member.save(update_fields=["asked_at"])
            outbox.club_news(club, Topic.DECLINED, [member.user_id])


def let_in(member: Member) -> None:
    """Call with the club locked."""
    _require_room(member)
    set_status(member, Status.IN)


def _require_room(member: Member) -> None:
    require(not _is_full(member.club), ClubRefusal.CLUB_FULL)
    if member.user and not member.asked_at:  # A request has already been counted.
        require_room_for_another_club(member.user)


def require_room_for_another_club(user: User) -> None:
    user.lock()  # They may be joining another at this moment.
    ties = (user.memberships.current() | user.memberships.asking()).filter(club__closed_at=None)
    require(ties.count() < MAX_CLUBS_JOINED, ClubRefusal.TOO_MANY_CLUBS)


def set_status(member: Member, status: Member.Status) -> None:
    """It ends their role, and any request. Call with the club locked."""
    ran = member.runs
    member.status, member.role = status, Member.Role.MEMBER
    member.since, member.asked_at = clock.now(), None
    member.save(update_fields=["status", "role", "since", "asked_at"])
    ripples.member_changed(member, ran)


def leave(club_id: str, user: User) -> None:
    """This also takes back a request. Their results stay in the club's seasons."""
    with locked(club_id, even_if_closed=True) as club:
        club.members.filter(user=user).update(asked_at=None)
        if member := club.members.current().filter(user=user).first():
            require(club.closed_at or not member.owns, ClubRefusal.OWNER_STAYS)
            set_status(member, Status.LEFT)


def may_remove(organiser: Member, member: Member) -> bool:
    """Only the owner may remove an organiser."""
    return not member.owns and (organiser.owns or not member.runs)


def remove(club_id: str, member_id: int, by: User) -> None:
    """It holds until an organiser lets them back."""
    with locked(club_id) as club:
        member = club.members.get(pk=member_id)
        require(may_remove(roles.organiser(club, by), member), ClubRefusal.NOT_YOURS_TO_DO)
        if member.status != Status.REMOVED:
            set_status(member, Status.REMOVED)
            audit.record(by, Action.REMOVE_MEMBER, member.user, detail=audit.about(club, member))
            outbox.club_news(club, Topic.REMOVED, [member.user_id])


def let_back(club_id: str, member_id: int, by: User) -> None:
    with locked(club_id) as club:
        roles.organiser(club, by)
        if member := club.members.known().filter(pk=member_id, status=Status.REMOVED).first():
            require(not member.expelled, TournamentRefusal.EXPELLED)
            audit.record(by, Action.RESTORE_MEMBER, member.user, detail=audit.about(club, member))
            let_in(member)
            club.seasons.look_again()
            outbox.club_news(club, Topic.LET_IN, [member.user_id])
