"""Deliveries that wait their turn. Each change is one short write, so no lock is ever held long."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.models import Admission, Delivery, Notification
from games.models.delivery import Errand
from games.rates import Rate

from . import email
from .wording import Kind

# Mail waits this long, so that a player who looks at the site meanwhile is sent none.
MAIL_GRACE: dict[str, timedelta] = {
    Kind.TURN: timedelta(minutes=5),
    Kind.DEADLINE: timedelta(),
    Kind.INVITATION: timedelta(minutes=1),
    Kind.ENDED: timedelta(minutes=1),
    Kind.TOURNAMENT: timedelta(),
    Kind.REPORT: timedelta(minutes=1),
}
BACKOFF = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 180, 480))
LEASE = timedelta(minutes=5)  # No send takes this long, so after it the worker must have died.
_BUSY_FOR = timedelta(seconds=30)
_AT_ONCE = {"mail": 4, "push": 16}
_ADDRESSED_AT_ONCE = 100


def has_work() -> bool:
    return (_unposted().exists() or _due().exists()) and not is_busy()


def is_busy(kind: type[Errand] = Delivery) -> bool:
    """Whether a worker is sending. Others then keep out, and stay free to time out turns."""
    return kind._default_manager.filter(taken_at__gt=clock.now() - _BUSY_FOR).exists()


def fill() -> None:
    """Make a delivery for each due notification, to its reader's mail and each of their devices."""
    for notification in _unposted().select_related("user").order_by("due_at")[:_ADDRESSED_AT_ONCE]:
        deliveries = _deliveries(notification)
        with transaction.atomic():
            if _unposted().filter(pk=notification.pk).update(posted=True):
                Delivery.objects.bulk_create(deliveries)


def next_up() -> list[Delivery]:
    """Take some from each channel, so that a backlog of mail never holds up a push."""
    due = _due().order_by("due_at", "pk")
    return [
        *due.exclude(subscription=None)[: _AT_ONCE["push"]],
        *due.filter(subscription=None)[: _AT_ONCE["mail"]],
    ]


def take(errand: Errand) -> bool:
    """Claim it. If several workers try, only one gets True."""
    now = clock.now()
    unchanged = own(errand).filter(due_at=errand.due_at)
    errand.attempts += 1
    return bool(unchanged.update(attempts=errand.attempts, taken_at=now, due_at=now + LEASE))


def hold(errand: Errand, until: datetime) -> None:
    """Put it off without counting an attempt, since it was not tried."""
    own(errand).update(attempts=errand.attempts - 1, taken_at=None, due_at=until)


def retry(errand: Errand, at_least: timedelta = timedelta()) -> bool:
    """Schedule another attempt, or return False if that was the last."""
    if errand.attempts > len(BACKOFF):
        return False
    wait = max(BACKOFF[errand.attempts - 1], at_least)
    own(errand).update(taken_at=None, due_at=clock.now() + wait)
    return True


def finish(delivery: Delivery) -> None:
    Delivery.objects.filter(pk=delivery.pk).delete()


def own(errand: Errand) -> QuerySet[Any]:
    """Its row, unless another worker has taken it since."""
    return type(errand)._default_manager.filter(pk=errand.pk, attempts=errand.attempts)


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=clock.now())


def _unposted() -> QuerySet[Notification]:
    return Notification.objects.filter(posted=False, due_at__lte=clock.now())


def _deliveries(notification: Notification) -> list[Delivery]:
    if notification.read_at or _is_pestering(notification):
        return []
    deliveries = [
        Delivery(notification=notification, subscription=device, due_at=notification.due_at)
        for device in notification.user.push_subscriptions.filter(retired=False)
    ]
    if email.address(notification.user):
        after_grace = notification.due_at + MAIL_GRACE[notification.kind]
        deliveries.append(Delivery(notification=notification, due_at=after_grace))
    return deliveries


def _is_pestering(notification: Notification) -> bool:
    """Whether one player has sent another too many invitations, as anyone may invite anyone."""
    if notification.kind != Kind.INVITATION:
        return False
    invitation = Admission.objects.filter(
        match=notification.match_id, user=notification.user_id
    ).first()
    return not (
        invitation
        and Rate.INVITATIONS_POSTED.spend(f"{invitation.invited_by_id}>{invitation.user_id}")
    )
