"""An organiser gives a guest's place in one tournament to another phone.

That phone gets a guest of its own, so that an organiser can never reach the rest of the first
guest's play. Whoever takes the place sees its hand, so each handover is shown to everyone.
"""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import guests, new_phones
from accounts.models import Block, Friendship, User
from games import clock
from games.engine.refusals import require
from games.matches import announce
from games.matches.refusals import TournamentRefusal
from games.models import Action, Entry, Match, Notice, Tournament
from games.moderation import audit, notices

from .locking import locked
from .organising import is_run_by

MOST = 10  # for one entry, since the tournament's page lists them


class Offer(NamedTuple):
    guest: User
    entry: Entry
    by: User


def new_key(entry: Entry, by: User) -> str:
    return new_phones.new_key(movable_guest(entry), f"{entry.pk} {by.pk}")


def offer(guest: User, detail: str) -> Offer | None:
    """What a key with that detail offers now. It dies with its maker's right to make one."""
    entry_id, maker_id = detail.split()
    entry = guest.entries.filter(pk=entry_id).select_related("tournament").first()
    by = User.objects.filter(pk=maker_id, is_active=True).first()
    if not (entry and by and is_run_by(entry.tournament, by)):
        return None
    return None if by.sanctions.barring(clock.now()).exists() else Offer(guest, entry, by)


@transaction.atomic
def hand_over(offered: Offer, heir: User | None) -> User:
    """`heir` is the new phone's guest, who is made if it has none. Raises `Refused`."""
    heir, tournament_id = heir or guests.make(""), offered.entry.tournament_id
    tables = Match.objects.filter(pk__in=offered.entry.placings.values("match"))
    # These are locked in the same order as a settlement locks them, and then the tournament.
    both = User.objects.filter(pk__in=[offered.guest.pk, heir.pk])
    for rows in (both, tables.filter(settled_at=None)):
        list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    with locked(tournament_id) as tournament:
        entry = tournament.entries.select_related("user").get(pk=offered.entry.pk)
        guest = movable_guest(entry)
        require(guest == offered.guest, TournamentRefusal.CANNOT_HAND_OVER)
        require_no_rival(heir, entry)
        # Someone who was told that their name is taken may have entered under another.
        tournament.entries.filter(user=heir).delete()
        tournament.notifications.filter(user=heir).delete()
        audit.record(offered.by, Action.HAND_OVER, guest, detail=tournament.name)
        notices.send(guest.pk, Notice.Kind.HAND_OVER)
        entry.user, entry.handovers = heir, [*entry.handovers, tournament.rounds.count()]
        entry.save(update_fields=["user", "handovers"])
        _move_play(guest, heir, tournament, tables)
        copy_restrictions(guest, heir)
        _copy_own_blocks(guest, heir, tournament)
        move_name(guest, heir)
        # An open socket keeps the seat that it opened with, so the old phone's must all close.
        new_phones.end_logins(guest)
        for user in (guest, heir):
            announce.renamed(user)
            announce.user_changed(user.pk)
    return heir


def movable_guest(entry: Entry) -> User:
    require(not entry.tournament.is_over, TournamentRefusal.TOURNAMENT_OVER)
    guest = entry.user
    allowed = entry.status != Entry.Status.REMOVED and len(entry.handovers) < MOST
    require(guest and guest.is_guest and guest.is_active, TournamentRefusal.CANNOT_HAND_OVER)
    assert guest
    barred = guest.sanctions.barring(clock.now()).exists()
    require(allowed and not barred, TournamentRefusal.CANNOT_HAND_OVER)
    return guest


def require_no_rival(heir: User, entry: Entry) -> None:
    own = heir.entries.filter(tournament=entry.tournament_id)
    lasting = own.filter(Q(status=Entry.Status.REMOVED) | Q(placings__isnull=False))
    seats = heir.seats.filter(match__in=entry.placings.values("match"))
    require(not (lasting.exists() or seats.exists()), TournamentRefusal.OWN_PLACE)


def _move_play(guest: User, heir: User, tournament: Tournament, tables: QuerySet[Match]) -> None:
    for rows in (guest.seats, guest.tallies, guest.shares):
        rows.filter(match__in=tables).update(user=heir)
    guest.notifications.filter(Q(tournament=tournament) | Q(match__in=tables)).update(user=heir)


def copy_restrictions(guest: User, heir: User) -> None:
    """A block on the guest is copied as a chosen one, which registering does not shed.

    Kicks and removals are left to `games.guests.devices`. A copy would tell where they were.
    """
    # What a guest has from others on their phone is never an account's.
    wanted = Q() if heir.is_guest else Q(copy_of=None)
    for block in Block.objects.filter(wanted, blocked=guest).exclude(blocker=heir):
        copy = {"copy_of_id": block.copy_of_id}
        Block.objects.get_or_create(copy, blocker_id=block.blocker_id, blocked=heir)
        Friendship.objects.between(block.blocker, heir).delete()
        announce.user_changed(block.blocker_id)
    # The reason stays behind, since it was written for the guest alone to read.
    reason = _("This was imposed before you moved to this phone.")
    for mute in guest.sanctions.in_force(clock.now()).filter(wanted):
        same = {"kind": mute.kind, "created_at": mute.created_at, "until": mute.until}
        if not heir.sanctions.filter(**same, copy_of=mute.copy_of_id).exists():
            heir.sanctions.create(**same, copy_of_id=mute.copy_of_id, reason=reason)


def _copy_own_blocks(guest: User, heir: User, tournament: Tournament) -> None:
    """Those that the guest made on people here are copied unseen, as they are a secret."""
    here = Q(blocked__in=tournament.entries.values("user")) | Q(blocked=tournament.organiser_id)
    for block in guest.blocks.filter(here).exclude(blocked=heir):
        copy = {"copy_of_id": block.copy_of_id or block.pk}
        Block.objects.get_or_create(copy, blocker=heir, blocked_id=block.blocked_id)


def move_name(guest: User, heir: User) -> None:
    """Saving a name adds a number to that of a lapsed guest who has it."""
    User.objects.filter(pk=guest.pk).update(name_lapsed=True)
    heir.username, heir.avatar, heir.name_lapsed = guest.username, guest.portrait, False
    heir.save(update_fields=["username", "avatar", "name_lapsed"])
