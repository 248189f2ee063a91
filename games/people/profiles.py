"""One player, as another may see them."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Count, Q

from accounts.models import Friendship, User
from games.engine import Ending
from games.models import Match

from . import online


class Tie(StrEnum):
    """What the player is to the reader."""

    SELF = "self"
    STRANGER = "stranger"
    ASKING = "asking"
    ASKED = "asked"
    FRIEND = "friend"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Details:
    online: bool
    played: int
    won: int


@dataclass(frozen=True, slots=True)
class Profile:
    player: User
    tie: Tie
    # None across a block, and for the barred and the closed too, so that it announces no block.
    details: Details | None


def seen_by(reader: User, player: User) -> Profile:
    own = reader == player
    details = None
    if own or online.reachable_by(reader).contains(player):
        present = own or online.online_for(reader).contains(player)
        details = Details(present, **_record(player, with_private=own))
    return Profile(player, _tie(reader, player), details)


def _tie(reader: User, player: User) -> Tie:
    if reader == player:
        return Tie.SELF
    if reader.blocks.filter(blocked=player).exists():
        return Tie.BLOCKED
    friendship = Friendship.objects.between(reader, player).first()
    if friendship is None:
        return Tie.STRANGER
    if friendship.accepted:
        return Tie.FRIEND
    return Tie.ASKED if friendship.asker_id == reader.pk else Tie.ASKING


def _record(player: User, with_private: bool) -> dict[str, int]:
    seats = player.seats.filter(
        match__settled_at__isnull=False, match__guided=False, match__annulled_at=None
    ).exclude(match__ending__in=[Ending.ABANDONED, Ending.ABORTED])
    if not with_private:
        seats = seats.filter(match__visibility=Match.Visibility.PUBLIC)
    return seats.aggregate(played=Count("pk"), won=Count("pk", filter=Q(place=1)))
