"""Which browsers take a player's pushes. Each subscription belongs to one login."""

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import sessions
from accounts.models import User
from games import clock
from games.models import PushSubscription

from . import posting

MOST = 10  # A player's next subscription replaces their oldest.

_IN_SESSION = "push_subscription"


def is_known_service(endpoint: str) -> bool:
    """The browser chooses where we post, so an unknown address could be on a private network."""
    return posting.is_among(settings.PUSH_SERVICES, endpoint)


@transaction.atomic
def subscribe(user: User, session: SessionBase, endpoint: str, p256dh: bytes, auth: bytes) -> None:
    user.lock()
    # The row is replaced, so that pushes queued for the browser's last user do not arrive.
    same_browser = Q(endpoint=endpoint) | Q(session_digest=_digest(session))
    PushSubscription.objects.filter(same_browser).delete()
    made = user.push_subscriptions.create(
        session_digest=_digest(session),
        endpoint=endpoint,
        p256dh=p256dh,
        auth=auth,
        created_at=clock.now(),
    )
    session[_IN_SESSION] = made.pk
    oldest = user.push_subscriptions.order_by("-pk")[MOST:]
    PushSubscription.objects.filter(pk__in=oldest.values("pk")).delete()


def of(session: SessionBase) -> PushSubscription | None:
    return PushSubscription.objects.filter(session_digest=_digest(session)).first()


def unsubscribe(session: SessionBase) -> None:
    PushSubscription.objects.filter(session_digest=_digest(session)).delete()


def elsewhere(user: User, session: SessionBase) -> QuerySet[PushSubscription]:
    return user.push_subscriptions.exclude(session_digest=_digest(session))


def unsubscribe_others(user: User, session: SessionBase) -> None:
    elsewhere(user, session).delete()


def follow(user: User, session: SessionBase) -> None:
    """Keep this browser's subscription when its session gets a new key."""
    own = user.push_subscriptions.filter(pk=session.get(_IN_SESSION, 0))
    own.update(session_digest=_digest(session))


def is_logged_in(subscription: PushSubscription) -> bool:
    """A login also ends by expiring, or by a new password, and nothing signals that."""
    holder = sessions.holders([subscription.session_digest]).get(subscription.session_digest)
    return holder is not None and holder.is_still(subscription.user)


def forget_logged_out() -> None:
    PushSubscription.objects.exclude(session_digest__in=Session.objects.values("pk")).delete()


def _digest(session: SessionBase) -> str:
    return sessions.digest(session.session_key)
