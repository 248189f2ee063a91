"""Notifications by Web Push (RFC 8030), which only the reader's browser can decrypt (RFC 8291)."""

import json
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.utils import translation
from django.utils.crypto import salted_hmac

from games import clock
from games.models import Notification, PushSubscription

from . import devices, encryption, posting, vapid
from .failures import Unsubscribed
from .wording import Kind, Story

# These say how long the service keeps a push for a device that is off.
LONGEST_LIFE = timedelta(days=1)
LIVE_INVITATION_LIFE = timedelta(minutes=10)
CHECK_IN_LIFE = timedelta(minutes=15)


def prepare(story: Story, subscription: PushSubscription) -> Callable[[], object]:
    """Return a function that sends the push, and that never uses the database."""
    if not devices.is_logged_in(subscription):
        raise Unsubscribed("its login has ended")
    if not devices.is_known_service(subscription.endpoint):
        raise Unsubscribed("its service is no longer allowed")
    message = {
        "title": story.headline,
        "body": f"{story.table}\n{story.time_limit}".strip(),
        "path": story.path,
        "tag": story.tag,
        "lang": translation.get_language(),
    }
    body = encryption.encrypt(
        json.dumps(message, ensure_ascii=False).encode(),
        bytes(subscription.p256dh),
        bytes(subscription.auth),
    )
    headers = {
        "Authorization": vapid.authorization(subscription.service),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(_life(story).total_seconds())),
        "Topic": _topic(story),
        "Urgency": "normal" if story.kind == Kind.ENDED else "high",
    }
    return partial(posting.post, subscription.endpoint, body, headers)


def _topic(story: Story) -> str:
    """A push replaces a waiting one with the same topic. The service sees it, so it is hashed."""
    about = f"{story.notification.user_id} {story.tag}"
    return salted_hmac(__name__, about, algorithm="sha256").hexdigest()[:32]


def _life(story: Story) -> timedelta:
    if story.deadline:
        return max(timedelta(), min(story.deadline - clock.now(), LONGEST_LIFE))
    if story.notification.topic == Notification.Topic.CHECK_IN:
        return CHECK_IN_LIFE
    keeps = story.kind in (Kind.REPORT, Kind.TOURNAMENT) or story.match.turn_hours
    return LONGEST_LIFE if keeps else LIVE_INVITATION_LIFE
