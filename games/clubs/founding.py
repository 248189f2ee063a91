"""Making a club, changing it, and closing it."""

from datetime import timedelta

from django.db import transaction

from accounts.models import User
from games import clock
from games.engine.refusals import require
from games.matches import outbox
from games.matches.refusals import ClubRefusal
from games.models import Action, Club, Member, Notification
from games.moderation import audit
from games.rooms.admissions import unused_code

from . import membership, ripples, roles
from .locking import locked

CHOICES = ("name", "about", "joining", "time_zone")
_DOUBLE_TAP = timedelta(minutes=1)


@transaction.atomic
def found(owner: User, club: Club) -> Club:
    """Save a new one, whose choices are already set. A repeat returns the first."""
    require(roles.may_hold_one(owner), ClubRefusal.CANNOT_OWN_CLUB)
    has_room = roles.has_room_to_own(owner)
    own = Club.objects.active().filter(pk__in=owner.memberships.owners().values("club"))
    if first := own.filter(name=club.name, created_at__gt=clock.now() - _DOUBLE_TAP).first():
        return first
    require(has_room, ClubRefusal.TOO_MANY_OWNED)
    membership.require_room_for_another_club(owner)
    club.code = unused_code()
    club.save(force_insert=True)
    club.members.create(user=owner, status=Member.Status.IN, role=Member.Role.OWNER)
    return club


def edit(club_id: str, by: User, **changes: str) -> None:
    """Only its owner may, since they answer for its words."""
    with locked(club_id) as club:
        roles.owner(club, by)
        for name, value in changes.items():
            setattr(club, name, value)
        club.save(update_fields=changes)
        ripples.club_changed(club)
        if "time_zone" in changes:
            club.seasons.look_again()


def renew_code(club_id: str, by: User) -> None:
    """The old one lets nobody in. An old poster still leads members to the night."""
    with locked(club_id) as club:
        roles.organiser(club, by)
        club.code = unused_code()
        club.save(update_fields=["code"])
        # A night's big screen shows the code, and would give the new one to whoever has its link.
        ripples.private_screens(club).filter(club=None).delete()
        ripples.club_changed(club)


def close(club_id: str, by: User) -> None:
    with locked(club_id, even_if_closed=True) as club:
        roles.owner(club, by)
        if not club.closed_at:
            audit.record(by, Action.CLOSE_CLUB, None, detail=audit.about(club))
        shut(club)


def shut(club: Club) -> None:
    """Call with it locked. Its members and its rule stay, so nobody sees more than they did."""
    if club.closed_at:
        return
    club.closed_at = clock.now()
    club.save(update_fields=["closed_at"])
    ripples.club_closed(club)
    club.members.asking().update(asked_at=None)
    told = club.members.current().exclude(role=Member.Role.OWNER).values_list("user", flat=True)
    outbox.club_news(club, Notification.ClubTopic.CLOSED, told)
