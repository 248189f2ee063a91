"""Sending what is due to clubs' channels. Anything may call it, at any time and from anywhere."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation

from accounts import links
from games import clock
from games.matches import outbox
from games.models import Bulletin, Notification, Webhook
from games.notifications import posting, queue
from games.notifications.failures import Retired, TryLater, Undeliverable
from games.notifications.relevance import OLD_NEWS

from . import addresses, formats, stories, texts

logger = logging.getLogger(__name__)

Status = Webhook.Status

# Slack takes one message a second. Discord asks that its limits be read from its answers.
BETWEEN_MESSAGES = timedelta(seconds=2)
REMEMBERED = 200  # subjects for each channel
_AT_ONCE = 8  # channels. With one job a second, that is far below Discord's 50 for a site.
_MOST_LOOKED_AT = 20  # subjects of one channel in one job
# The token is wrong, or the workspace forbids it. Discord bans a site that keeps on trying.
_ALSO_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


class Message(NamedTuple):
    bulletins: list[Bulletin]  # all that were due on its subject
    story: stories.Story


def has_work() -> bool:
    return _due().exists() and not queue.is_busy(Webhook)


def send_due() -> None:
    if not queue.is_busy(Webhook):
        send(list(_due().select_related("club", "connected_by").order_by("due_at")[:_AT_ONCE]))


def send(webhooks: Sequence[Webhook]) -> None:
    """One message to each, side by side, and outside any transaction."""
    posts = []
    with ThreadPoolExecutor(_AT_ONCE, thread_name_prefix="webhook") as threads:
        for webhook in filter(queue.take, webhooks):
            with _recording_failure(webhook):
                if (address := addresses.of(webhook)) is None:
                    may_mend = webhook.sealed and not webhook.is_orphaned
                    _stop(webhook, Status.UNUSABLE if may_mend else Status.GONE)
                elif message := _next_message(webhook):
                    posts.append((webhook, message, threads.submit(_post(address, message.story))))
                else:
                    _release(webhook)
        for webhook, message, post in posts:
            with _recording_failure(webhook):
                try:
                    rest, status = post.result(), Status.WORKING
                except Retired:
                    raise
                except Undeliverable as error:
                    logger.warning("Gave up a message to the %s: %s", webhook, error)
                    rest, status = timedelta(), Status.REFUSED
                _settle(webhook, message)
                _release(webhook, max(rest, BETWEEN_MESSAGES), status=status)


def _due() -> QuerySet[Webhook]:
    now = clock.now()
    waiting = Bulletin.objects.filter(due_at__lte=now)
    return Webhook.objects.filter(due_at__lte=now, club__in=waiting.values("club"))


def _waiting(webhook: Webhook) -> QuerySet[Bulletin]:
    return webhook.club.bulletins.filter(due_at__lte=clock.now()).order_by("due_at", "pk")


def _next_message(webhook: Webhook) -> Message | None:
    """Bulletins are read before their subject is, so news that comes meanwhile is never lost."""
    for _ in range(_MOST_LOOKED_AT):
        if not (first := _waiting(webhook).first()):
            break
        bulletins = list(_waiting(webhook).filter(subject=first.subject)) or [first]
        with translation.override(webhook.language), texts.in_the_zone_of(webhook.club):
            story = stories.of(
                webhook.club, first.subject, dict(webhook.told).get(first.subject, {})
            )
        if story.lines and clock.now() < bulletins[-1].due_at + OLD_NEWS:
            return Message(bulletins, story)
        _settle(webhook, Message(bulletins, story))
    return None


def _post(address: str, story: stories.Story) -> Callable[[], timedelta]:
    """Return a function that posts it, and that never uses the database."""
    link = links.absolute(story.path)
    payload = formats.for_discord if addresses.is_discords(address) else formats.for_slack
    body = json.dumps(payload(story.lines or (), link if link != story.path else "")).encode()
    return partial(posting.post, address, body, {"Content-Type": "application/json"}, _ALSO_GONE)


@transaction.atomic
def _settle(webhook: Webhook, message: Message) -> None:
    subject, story = message.bulletins[0].subject, message.story
    others = [pair for pair in webhook.told if pair[0] != subject]
    webhook.told = [*others, [subject, story.facts]][-REMEMBERED:]
    if queue.own(webhook).update(told=webhook.told):  # or it was replaced meanwhile
        Bulletin.objects.filter(pk__in=[each.pk for each in message.bulletins]).delete()
        if story.again_at:
            webhook.club.bulletins.get_or_create(subject=subject, due_at=story.again_at)


def _release(webhook: Webhook, rest: timedelta = timedelta(), **changes: object) -> None:
    queue.own(webhook).update(attempts=0, taken_at=None, due_at=clock.now() + rest, **changes)


@transaction.atomic
def _stop(webhook: Webhook, status: Status) -> None:
    """An unusable one keeps its address and its reminders, and works again once it is mended."""
    if status == Status.GONE:
        queue.own(webhook).update(sealed="")
    if queue.own(webhook).exists():
        (webhook.club.bulletins.all() if status == Status.GONE else _waiting(webhook)).delete()
        if webhook.status != status:
            organisers = webhook.club.members.running().values_list("user", flat=True)
            outbox.club_news(webhook.club, Notification.ClubTopic.WEBHOOK_STOPPED, organisers)
    _release(webhook, status=status)


@contextmanager
def _recording_failure(webhook: Webhook) -> Iterator[None]:
    try:
        yield
    except Retired as error:
        logger.warning("Stopped the %s: %s", webhook, error)
        _stop(webhook, Status.GONE)
    except TryLater as error:
        logger.warning("Could not reach the %s: %s", webhook, error)
        _retry(webhook, error.wait)
    except Exception:  # One broken channel must not hold up the rest.
        logger.exception("Could not send to the %s", webhook)
        _retry(webhook)


def _retry(webhook: Webhook, at_least: timedelta = timedelta()) -> None:
    queue.own(webhook).update(status=Status.FAILING)
    if not queue.retry(webhook, at_least):
        _waiting(webhook).delete()
        _release(webhook, at_least)
