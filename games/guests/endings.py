"""The three ways to stop being a guest: registering, logging out, and staying away."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from accounts import guests
from accounts.models import User
from games import clock
from games.matches import announce
from games.people import deletion
from games.rooms import departures

IDLE = timedelta(days=30)
_CLEARED_AT_ONCE = 200  # so that tidying stays short


@receiver(guests.registered)
def _registered(user: User, **_: Any) -> None:
    """Their tables drop the guest's mark, and may have a new name to show."""
    announce.renamed(user)


@receiver(user_logged_out)
def _logged_out(user: User | None, **_: Any) -> None:
    """Nobody can come back for these seats. The account stays, so that it can still be reported."""
    if user and user.is_guest:
        departures.withdraw(user, for_good=True)


def clear_idle() -> None:
    """Their seats stay behind, as a deleted player's do."""
    idle = User.objects.filter(is_guest=True).exclude(seen_at__gt=clock.now() - IDLE)
    idle = idle.exclude(seen_at=None, date_joined__gt=clock.now() - IDLE)
    for guest in idle.order_by("pk")[:_CLEARED_AT_ONCE]:
        if idle.filter(pk=guest.pk).exists():  # unless they have just come back
            deletion.delete_account(guest)
