"""Sending what is due. Anything may call it, at any time and any number of times."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from datetime import datetime, timedelta

from games.models import Delivery, Notification, NotificationPreferences, PushSubscription

from . import email, pushes, queue, readers, relevance
from .failures import Retired, TryLater, Undeliverable, Unsubscribed

logger = logging.getLogger(__name__)

_ROUNDS = 10  # After this many the sweep starts another job, so that none runs long.


def send_due() -> None:
    for _ in range(_ROUNDS):
        if queue.is_busy():
            return
        queue.fill()
        if not (deliveries := queue.next_up()):
            return
        send(deliveries)


def send(deliveries: list[Delivery]) -> None:
    """Send them at the same time, each in its own thread and outside any transaction."""
    sending: dict[Future[object], Delivery] = {}
    with ThreadPoolExecutor(len(deliveries), thread_name_prefix="post") as threads:
        for delivery in filter(queue.take, deliveries):
            with _recording_failure(delivery):
                match _prepare(delivery):
                    case None:
                        queue.finish(delivery)
                    case datetime() as later:
                        queue.hold(delivery, later)
                    case errand:
                        sending[threads.submit(errand)] = delivery
        for sent in as_completed(sending):
            with _recording_failure(sending[sent]):
                sent.result()
                queue.finish(sending[sent])


def _prepare(delivery: Delivery) -> Callable[[], object] | datetime | None:
    rows = Notification.objects.select_related("user", "match")
    notification = rows.prefetch_related("match__seats__user").filter(pk=delivery.notification_id)
    if not (found := notification.first()):
        return None
    preferences = NotificationPreferences.of(found.user)
    story = relevance.judge(found, delivery.channel, preferences)
    if story is None or isinstance(story, datetime):
        return story
    with readers.speaking_to(preferences):
        if delivery.subscription_id is None:
            return email.prepare(story)
        devices = found.user.push_subscriptions.filter(retired=False)
        device = devices.filter(pk=delivery.subscription_id).first()
        return pushes.prepare(story, device) if device else None


@contextmanager
def _recording_failure(delivery: Delivery) -> Iterator[None]:
    try:
        yield
    except Retired:
        PushSubscription.objects.filter(pk=delivery.subscription_id or 0).update(retired=True)
        queue.finish(delivery)
    except Unsubscribed:
        PushSubscription.objects.filter(pk=delivery.subscription_id or 0).delete()
        queue.finish(delivery)
    except Undeliverable as error:
        logger.warning("Gave up the %s: %s", delivery, error)
        queue.finish(delivery)
    except TryLater as error:
        outcome = "Will retry" if _retry(delivery, error.wait) else "Gave up"
        logger.warning("%s the %s: %s", outcome, delivery, error)
    except Exception:  # One broken delivery must not hold up the rest.
        logger.exception("Could not send the %s", delivery)
        _retry(delivery)


def _retry(delivery: Delivery, at_least: timedelta = timedelta()) -> bool:
    if not (will_retry := queue.retry(delivery, at_least)):
        queue.finish(delivery)
    return will_retry
