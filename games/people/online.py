"""Who has a live page open."""

from datetime import timedelta

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from accounts.models import Block, Friendship, Sanction, User
from games import clock

MARK_EVERY = timedelta(seconds=15)
LASTS = timedelta(seconds=45)  # so that a missed mark, or a move to another page, does not show


def mark(user: User) -> None:
    """Cheap enough to call every few seconds, from each of a player's sockets."""
    now = clock.now()
    if user.seen_at and now - user.seen_at < MARK_EVERY:
        return
    # Not save(), which would have each of their sockets check its login again.
    stale = Q(seen_at=None) | Q(seen_at__lte=now - MARK_EVERY)
    if User.objects.filter(stale, pk=user.pk).update(seen_at=now):
        user.seen_at = now


def reachable_by(viewer: User) -> QuerySet[User]:
    """Everyone else who may use the site, and has no block either way with `viewer`."""
    return (
        User.objects.filter(is_active=True)
        .exclude(pk=viewer.pk)
        .exclude(pk__in=Sanction.objects.barring(clock.now()).values("user"))
        .exclude(pk__in=Block.objects.estranged_from(viewer))
    )


def online_for(viewer: User) -> QuerySet[User]:
    """Each has `is_friend`. Friends come first, then the rest, by name."""
    is_friend = Q(pk__in=Friendship.objects.friends_of(viewer))
    return (
        reachable_by(viewer)
        .filter(seen_at__gt=clock.now() - LASTS)
        .annotate(is_friend=ExpressionWrapper(is_friend, BooleanField()))
        .order_by("-is_friend", "folded_name")
    )
