"""Making a block, and undoing what it forbids. Tables and chat each honour it for themselves."""

from django.db.models import Q

from accounts.models import Block, Friendship, User
from games.engine.refusals import require
from games.matches import announce
from games.models import Admission, Match
from games.rooms import waiting

from . import pairs
from .refusals import PeopleRefusal

MAX_BLOCKS = 1000


def block(user: User, other: User) -> None:
    """A match in play goes on."""
    with pairs.changing(user, other):
        others = user.blocks.chosen().exclude(blocked=other)
        require(others.count() < MAX_BLOCKS, PeopleRefusal.TOO_MANY_BLOCKS)
        Block.objects.update_or_create(blocker=user, blocked=other, defaults={"copy_of": None})
        Friendship.objects.between(user, other).delete()
    part(user, other)


def part(user: User, other: User) -> None:
    """Undo the invitations and the shared rooms that a block between them forbids.

    Call it with the players unlocked, since a table is locked before its players everywhere else.
    """
    theirs = Match.objects.filter(status=Match.Status.WAITING, seats__user__in=[user, other])
    rooms = set(theirs.values_list("pk", flat=True))
    _drop_invitations(user, other)
    for match_id in rooms:
        waiting.reconsider(match_id)  # locking a room parts them


def unblock(user: User, other: User) -> None:
    if user.blocks.filter(blocked=other).exists():
        with pairs.changing(user, other):
            user.blocks.filter(blocked=other).delete()


def _drop_invitations(one: User, other: User) -> None:
    between = Q(user=one, invited_by=other) | Q(user=other, invited_by=one)
    pending = Admission.objects.filter(between, status=Admission.Status.INVITED)
    dropped = list(pending.values_list("match", "user"))
    pending.delete()
    for match_id, user_id in dropped:
        announce.room_changed(match_id)
        announce.user_changed(user_id)
