"""A guest is held to the blocks, sanctions and kicks of the others who have used their browser.

Otherwise logging out would shake them off. Each is copied to the guest as a row of its own, so
that tables, tournaments and chat honour it as they do any other.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts import known_devices
from accounts.models import Block, Sanction, User
from accounts.sessions import cookie_flags
from games import clock
from games.matches import announce
from games.models import Admission, Club, Entry, Match, Member, Report, Tournament
from games.rooms import departures

CLOSED_COOKIE = "frenetic_no_guests"
CLOSED_FOR = timedelta(days=30)


def is_barred(request: HttpRequest) -> bool:
    """Whether this browser is forbidden to make a new guest."""
    earlier = known_devices.of(request).user_ids
    barring = Sanction.objects.barring(clock.now()).filter(user__in=earlier, copy_of=None)
    return CLOSED_COOKIE in request.COOKIES or barring.exists()


def is_restricted(user: User) -> bool:
    """Whether deleting their account would also delete a block or a sanction on them."""
    blocks = Block.objects.chosen().filter(blocked=user)
    return blocks.exists() or user.sanctions.in_force(clock.now()).filter(copy_of=None).exists()


def close_to_guests(response: HttpResponse) -> None:
    """Bar guests from this browser, when a restricted player deletes their account."""
    response.set_cookie(CLOSED_COOKIE, "1", max_age=CLOSED_FOR, **cookie_flags())


def copy_restrictions(request: HttpRequest, guest: User) -> None:
    """This runs on each of a guest's requests, since the other account may be blocked later."""
    if others := _others(request, guest):
        _copy_blocks(others, guest)
        _copy_sanctions(others, guest)
        _copy_kicks(others, guest)


def was_removed(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether anyone who has used this browser has been removed from it, or from its club."""
    if tournament.club and was_removed_from(request, tournament.club):
        return True
    users = known_devices.of(request).user_ids
    return tournament.entries.filter(user__in=users, status=Entry.Status.REMOVED).exists()


def was_removed_from(request: HttpRequest, club: Club) -> bool:
    """Whether this reader was, or for a visitor or a guest, anyone who has used their browser.

    A guest with a membership of their own keeps it: an organiser may have removed their old name.
    """
    user = request.user
    if isinstance(user, User):
        status = club.members.filter(user=user).values_list("status", flat=True).first()
        if status in (Member.Status.IN, Member.Status.REMOVED) or not user.is_guest:
            return status == Member.Status.REMOVED
    users = known_devices.of(request).user_ids
    return club.members.filter(user__in=users, status=Member.Status.REMOVED).exists()


def copy_removal(request: HttpRequest, guest: User, tournament: Tournament) -> None:
    """This waits until they try to enter, since any entry makes them visible to the tournament."""
    if was_removed(request, tournament):
        tournament.entries.get_or_create(user=guest, defaults={"status": Entry.Status.REMOVED})


def drop_copies(guest: User) -> None:
    """A guest who registers sheds copied restrictions, as they would by signing up afresh."""
    Block.objects.filter(blocked=guest).exclude(copy_of=None).delete()
    copies = guest.sanctions.exclude(copy_of=None)
    Report.objects.filter(sanction__in=copies, closed_at=None).delete()  # These are appeals.
    copies.delete()


def _others(request: HttpRequest, guest: User) -> set[int]:
    return set(known_devices.of(request).user_ids) - {guest.pk}


def _copy_blocks(others: set[int], guest: User) -> None:
    known = Block.objects.filter(blocked=guest).values("blocker")
    blocks = Block.objects.chosen().filter(blocked__in=others).exclude(blocker=guest)
    for block in blocks.exclude(blocker__in=known):
        Block.objects.get_or_create(
            blocker_id=block.blocker_id, blocked=guest, defaults={"copy_of": block}
        )
        announce.user_changed(block.blocker_id)


def _copy_sanctions(others: set[int], guest: User) -> None:
    # A ban from before the guest was made belongs to someone who has borrowed the phone since.
    theirs = Q(kind=Sanction.Kind.MUTE) | Q(created_at__gte=guest.date_joined)
    in_force = Sanction.objects.in_force(clock.now())
    originals = in_force.filter(theirs, user__in=others, copy_of=None)
    copies = guest.sanctions.exclude(copy_of=None)
    lifted = in_force.filter(pk__in=copies).exclude(copy_of__lifted_at=None)
    if lifted.exists():  # An update that changes nothing would still wait for SQLite's one writer.
        lifted.update(lifted_at=clock.now())
    # A guest who was moved here from another phone has brought that guest's mutes along.
    same = {name: OuterRef(name) for name in ("kind", "created_at", "until")}
    brought = Exists(guest.sanctions.filter(copy_of=None, **same))
    for original in originals.exclude(pk__in=copies.values("copy_of")).exclude(brought):
        with transaction.atomic():
            guest.lock()  # Otherwise a double tap would make two copies.
            shared = {name: getattr(original, name) for name in ("kind", "created_at", "until")}
            # The original's reason was written for its own player to read.
            reason = _("This was imposed on another account that was used on this device.")
            guest.sanctions.get_or_create(copy_of=original, defaults=shared | {"reason": reason})
        announce.user_changed(guest.pk)
        if original.kind != Sanction.Kind.MUTE:
            departures.withdraw(guest)


def _copy_kicks(others: set[int], guest: User) -> None:
    """A table where the guest already has an admission is skipped, so a host can let them in."""
    kicked = Admission.objects.filter(user__in=others, status=Admission.Status.KICKED)
    tables = Match.objects.filter(pk__in=kicked.values("match")).exclude(status=Match.Status.OVER)
    for pk in tables.exclude(admissions__user=guest).values_list("pk", flat=True):
        guest.admissions.get_or_create(match_id=pk, defaults={"status": Admission.Status.KICKED})
