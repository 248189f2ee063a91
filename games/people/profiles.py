"""One player, as another may see them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.db.models import Q, QuerySet

from accounts.models import Friendship, User
from games.models import ChatMessage, Club, Member, Rating, Seat
from games.ratings import records
from games.ratings.leaderboard import Leaderboard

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
class PaceRating:
    rating: Rating
    rank: int | None  # bot accounts and the provisional have none
    recent: list[tuple[datetime, int, int]]


@dataclass(frozen=True, slots=True)
class Details:
    online: bool
    record: records.Record
    ratings: list[PaceRating]  # the pace that they play most comes first
    against_reader: records.HeadToHead | None  # from the reader's side
    rivals: list[records.HeadToHead]  # other than the reader


@dataclass(frozen=True, slots=True)
class Profile:
    player: User
    tie: Tie
    # None across a block, and for the barred and the closed too, so that it announces no block.
    details: Details | None


def known_to(reader: User) -> QuerySet[User]:
    """Anyone may become a guest, so a guest can look up only those whom they have met."""
    if not reader.is_guest:
        return User.objects.all()
    met = Q(pk=reader.pk) | Q(pk__in=reader.blocks.chosen().values("blocked"))
    for tables in (reader.seats.values("match"), reader.admissions.values("match")):
        met |= Q(pk__in=Seat.objects.filter(match__in=tables).values("user"))
        met |= Q(pk__in=ChatMessage.objects.filter(match__in=tables).values("author"))
    reported = reader.reports_made.filter(club_id="")  # as from a tournament's chat
    met |= Q(pk__in=reported.values("player"))
    # A club lists its members to whoever may read it, who may want to block or report one.
    listed = Member.objects.current().filter(club__in=Club.objects.readable_by(reader))
    return User.objects.filter(met | Q(pk__in=listed.values("user")))


def is_open_to(reader: User, player: User) -> bool:
    return reader == player or (
        not reader.is_guest and online.reachable_by(reader).contains(player)
    )


def seen_by(reader: User, player: User) -> Profile:
    shown = is_open_to(reader, player)
    return Profile(player, _tie(reader, player), _details(reader, player) if shown else None)


def _tie(reader: User, player: User) -> Tie:
    if reader == player:
        return Tie.SELF
    if reader.blocks.chosen().filter(blocked=player).exists():
        return Tie.BLOCKED
    friendship = Friendship.objects.between(reader, player).first()
    if friendship is None:
        return Tie.STRANGER
    if friendship.accepted:
        return Tie.FRIEND
    return Tie.ASKED if friendship.asker_id == reader.pk else Tie.ASKING


def _details(reader: User, player: User) -> Details:
    own = reader == player
    tallies = records.tallies_of(player, with_private=own)
    ratings = [
        PaceRating(
            rating,
            None if player.is_program else leaderboard_for(reader, rating.pace).rank(rating),
            records.recent_changes(rating, with_private=own),
        )
        for rating in player.ratings.order_by("-matches", "-pace")
    ]
    return Details(
        online=own or online.everyone().contains(player),
        record=records.record(tallies),
        ratings=ratings,
        against_reader=None if own else records.against(reader, player),
        rivals=records.rivals(tallies, among=online.reachable_by(reader).exclude(pk=player.pk)),
    )


def leaderboard_for(reader: User, pace: str, friends_only: bool = False) -> Leaderboard:
    """Across a block a player is left out before the ranking, as a gap would announce it."""
    others = online.reachable_by(reader)
    if friends_only:
        others = others.filter(pk__in=Friendship.objects.friends_of(reader))
    return Leaderboard(pace, others | User.objects.filter(pk=reader.pk))
