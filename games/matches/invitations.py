"""Letting people in to a table: by its code, or by name."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Block, Sanction, User
from games import clock, codes
from games.engine import Refused
from games.engine.refusals import require
from games.models import Guest, Match
from games.rates import Rate
from games.referee import OrderRefusal

from . import announce, guests, outbox, rooms, waiting
from .rooms import RoomRefusal


def find(typed: str) -> Match | None:
    """A code dies with its match, so that guessing can never open a private history."""
    unfinished = Match.objects.listed().exclude(status=Match.Status.OVER)
    return unfinished.filter(code=codes.read(typed), guided=False).first()


def admit(match: Match, user: User) -> None:
    """For someone who has shown the code. It does not undo a kick."""
    with transaction.atomic():
        unchanged = Match.objects.filter(pk=match.id, code=match.code)  # by a kick, or by closing
        if unchanged.select_for_update().only("pk").first():
            match.guests.get_or_create(user=user, defaults={"standing": Guest.Standing.ADMITTED})


def invite(match_id: str, sender: User, name: str) -> User:
    guest = User.objects.named(name).filter(is_active=True).first()
    with rooms.locked(match_id, sender) as match:
        require(match.seats.filter(user=sender).exists(), OrderRefusal.NOT_SEATED)
        if guest is None:
            raise Refused(RoomRefusal.NO_SUCH_PLAYER)
        require(not match.seats.filter(user=guest).exists(), RoomRefusal.ALREADY_SEATED)
        require(match.welcomes_programs or not guest.is_program, RoomRefusal.NO_PROGRAMS)
        if sender.pk == match.host_id:
            match.guests.filter(user=guest, standing=Guest.Standing.KICKED).delete()
        # One answer for a block, a kick, a ban and a no, so that it gives none of them away.
        welcome = Match.objects.open_to(guest).filter(pk=match_id).exists()
        barred = guest.sanctions.barring(clock.now()).exists()
        declined = match.guests.filter(user=guest, standing=Guest.Standing.DECLINED).exists()
        pestered = not Rate.DECLINES_BY_PAIR.has_room((sender.pk, guest.pk))
        require(welcome and not (barred or declined or pestered), RoomRefusal.CANNOT_INVITE)
        if not awaiting(guest).filter(match=match).exists():
            invited = {"standing": Guest.Standing.INVITED, "invited_by": sender}
            match.guests.update_or_create(user=guest, defaults=invited)
            outbox.invited(match, guest.pk)
            announce.user_changed(guest.pk)
    return guest


def decline(match_id: str, user: User) -> None:
    """They are not asked to that table again, though they may still come."""
    with suppress(Refused), rooms.locked(match_id, user) as match:  # it may have started or closed
        if guest := match.guests.filter(user=user, standing=Guest.Standing.INVITED).first():
            guest.standing = Guest.Standing.DECLINED
            guest.save(update_fields=["standing"])
            Rate.DECLINES_BY_PAIR.spend((guest.invited_by_id, user.pk))
            announce.user_changed(user.pk)
            waiting.expect_fewer(match)


@transaction.atomic
def withdraw(sender: User) -> None:
    """Take back all that are unanswered."""
    pending = Guest.objects.filter(invited_by=sender, standing=Guest.Standing.INVITED)
    for match_id in set(pending.values_list("match", flat=True)):
        announce.room_changed(match_id)
    guests.forget(pending)


def awaiting(user: User) -> QuerySet[Guest]:
    """The invitations that `user` could still take up, newest first."""
    tables = Match.objects.open_to(user).filter(status=Match.Status.WAITING)
    invited = user.guest_at.filter(standing=Guest.Standing.INVITED, match__in=tables)
    senders = (
        invited.exclude(invited_by=None)
        .exclude(invited_by__in=Block.objects.estranged_from(user))
        .exclude(invited_by__in=Sanction.objects.barring(clock.now()).values("user"))
    )
    secrets = (f"match__{name}" for name in Match.SECRETS)
    return senders.select_related("invited_by", "match").defer(*secrets).order_by("-pk")
