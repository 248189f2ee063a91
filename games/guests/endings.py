"""The ways to stop being a guest: registering, logging out, being set aside, and staying away."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import QuerySet
from django.dispatch import receiver

from accounts import guest_keys, guests
from accounts.models import Block, Sanction, User
from games import clock
from games.matches import announce
from games.models import Member
from games.people import deletion
from games.rooms import departures

from . import devices

IDLE = guest_keys.LASTS  # After this long their cookie has expired, so they cannot come back.
NAME_KEPT = timedelta(days=30)
REPORTABLE = timedelta(days=30)  # A guest is kept this long after logging out.
_CLEARED_AT_ONCE = 200  # so that tidying stays short


@receiver(guests.registered)
def _registered(user: User, **_: Any) -> None:
    """Their tables stop tagging them as a guest, and may have a new name to show."""
    devices.drop_copies(user)
    announce.renamed(user)


@receiver(user_logged_out)
def _logged_out(user: User | None, **_: Any) -> None:
    if user and user.is_guest:
        log_out(user)


def log_out(guest: User) -> None:
    close(guest)
    departures.withdraw(guest, for_good=True)


def close(guest: User) -> None:
    """Nobody can be this guest again. The account stays a while, so that it can be reported."""
    User.objects.filter(pk=guest.pk, is_guest=True).update(is_active=False, name_lapsed=True)
    announce.user_changed(guest.pk)


def set_aside(guest: User) -> None:
    """Take the guest off their tables, since someone else is using their browser."""
    User.objects.filter(pk=guest.pk, is_guest=True).update(set_aside=True)
    departures.withdraw(guest)


def clear_idle() -> None:
    """Delete guests who have long been away. Their seats stay, as a deleted player's do."""
    # A club's regular may be away for a whole summer, and its tables go on showing their name.
    regulars = Member.objects.current().filter(club__closed_at=None, user__is_guest=True)
    lapsed = _away_for(NAME_KEPT).filter(name_lapsed=False).exclude(pk__in=regulars.values("user"))
    lapsed.update(name_lapsed=True)
    # While a block or a sanction lasts, it holds for the next guest in the same browser.
    blocked = Block.objects.chosen().values("blocked")
    sanctioned = Sanction.objects.in_force(clock.now()).filter(copy_of=None).values("user")
    closed = _away_for(REPORTABLE).filter(is_active=False)
    idle = _away_for(IDLE) | closed.exclude(pk__in=blocked).exclude(pk__in=sanctioned)
    for guest in idle.order_by("pk")[:_CLEARED_AT_ONCE]:
        if idle.filter(pk=guest.pk).exists():  # They may have just come back.
            deletion.delete_account(guest)


def _away_for(span: timedelta) -> QuerySet[User]:
    since = clock.now() - span
    unseen = User.objects.filter(is_guest=True).exclude(seen_at__gt=since)
    return unseen.exclude(seen_at=None, date_joined__gt=since)
