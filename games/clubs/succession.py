"""What becomes of a club when its people go for good, so that it never waits for one of them.

Its owner's place goes to the organiser who has been a member longest, or else to the member who
has. If nobody can hold it yet, as in a club of guests, it goes to the first who can.
"""

from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts.models import Sanction, User
from games import clock
from games.matches import outbox
from games.models import Club, Member, Notification
from games.rooms import departures

from . import founding, membership, roles
from .locking import locked

_MENDED_AT_ONCE = 200  # so that tidying stays short


@receiver(departures.withdrawing)
def _withdrawing(user: User, for_good: bool, **_: Any) -> None:
    """A ban or a closed account costs them any role. A suspension does not."""
    ties = user.memberships.all() if for_good else user.memberships.running()
    for club_id in ties.order_by("club").values_list("club", flat=True):
        with locked(club_id, even_if_closed=True) as club:
            if for_good:
                _part(club, user)
                continue
            for organiser in club.members.filter(role=Member.Role.ORGANISER).exclude(_able()):
                roles.set_role(organiser, Member.Role.MEMBER)
            if not _able_owners().filter(club=club).exists():
                _find_an_owner(club)


def _part(club: Club, user: User) -> None:
    """Their member stays, so that nobody's place in a season changes. So does a removal."""
    if club.members.owners().filter(user=user).exists():
        _find_an_owner(club, leaving=user)
        _forget_the_owner(club, user)
    club.members.filter(user=user).update(asked_at=None)
    if member := club.members.current().filter(user=user).first():
        membership.set_status(member, Member.Status.LEFT)


def _forget_the_owner(club: Club, owner: User) -> None:
    """Its name is its members' too, but what it says about itself may well be the owner's own."""
    is_empty = not club.members.current().exclude(user=None).exclude(user=owner).exists()
    if is_empty:
        founding.shut(club)
    club.name, club.about = "" if is_empty or club.is_silenced else club.name, ""
    club.save(update_fields=["name", "about"])


def _find_an_owner(club: Club, leaving: User | None = None) -> None:
    if club.closed_at:
        return
    accounts = club.members.current().filter(user__is_guest=False).exclude(user=leaving)
    oldest_first = accounts.select_related("user").order_by("since", "pk")
    for heir in sorted(oldest_first, key=lambda member: not member.runs):
        if heir.user and roles.may_hold_one(heir.user) and roles.has_room_to_own(heir.user):
            give(club, heir)
            return


def give(club: Club, heir: Member) -> None:
    """Call with the club locked. Unlike an owner who hands it on, the old one keeps no role."""
    if club.is_silenced:  # Words that a mute or a ban hides do not come back under another's name.
        club.name = club.about = ""
        club.save(update_fields=["name", "about"])
    old = club.members.owners().first()
    club.members.owners().update(role=Member.Role.MEMBER)
    roles.set_role(heir, Member.Role.OWNER)
    if old:  # Only now is there someone for their nights to pass to.
        roles.set_role(old, Member.Role.MEMBER)
    outbox.club_news(club, Notification.ClubTopic.HANDED_ON, [heir.user_id])


def mend() -> None:
    """For tidying. It also finds an owner whose account was closed in the admin."""
    accounts = Member.objects.current().filter(user__is_guest=False, user__is_active=True)
    heirs = accounts.exclude(user__in=Sanction.objects.in_force(clock.now()).values("user"))
    orphans = Club.objects.active().exclude(pk__in=_able_owners().values("club"))
    waiting = orphans.filter(pk__in=heirs.values("club")).values_list("pk", flat=True)
    for club_id in waiting[:_MENDED_AT_ONCE]:
        with locked(club_id, even_if_closed=True) as club:
            if not _able_owners().filter(club=club).exists():
                _find_an_owner(club)
    Member.objects.filter(user=None, typed_name="", entries=None).delete()


def _able_owners() -> QuerySet[Member]:
    return Member.objects.owners().filter(_able())


def _able() -> Q:
    banned = Sanction.objects.banning(clock.now()).values("user")
    return Q(user__is_active=True) & ~Q(user__in=banned)
