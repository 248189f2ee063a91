"""The lock that every change to a waiting room takes, and what it keeps true."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from django.db import transaction

from accounts.models import User
from games.engine import Controller, Refused
from games.engine.refusals import require
from games.models import Match

from . import announce


class RoomRefusal(StrEnum):
    TABLE_GONE = "table_gone"
    TABLE_STARTED = "table_started"
    TABLE_FULL = "table_full"
    NOT_HOST = "not_host"
    TOO_FEW_PLAYERS = "too_few_players"
    TOO_MANY_TABLES = "too_many_tables"
    TOO_FEW_SEATS = "too_few_seats"
    TOO_OFTEN = "too_often"
    NO_SUCH_PLAYER = "no_such_player"
    ALREADY_SEATED = "already_seated"
    CANNOT_INVITE = "cannot_invite"
    NOT_OVER = "not_over"
    NO_LEAVE_LEFT = "no_leave_left"


@contextmanager
def locked(match_id: str, user: User, host_only: bool = False) -> Iterator[Match]:
    """Lock a waiting table for a change by `user`."""
    with transaction.atomic():
        match = Match.objects.select_for_update().filter(pk=match_id).first()
        # Asked after the lock is held, so that a kick or a new arrival has been committed.
        if match is None or not Match.objects.visible_to(user).filter(pk=match_id).exists():
            raise Refused(RoomRefusal.TABLE_GONE)
        require(match.status == Match.Status.WAITING, RoomRefusal.TABLE_STARTED)
        require(keep_hosted(match), RoomRefusal.TABLE_GONE)
        require(not host_only or user.pk == match.host_id, RoomRefusal.NOT_HOST)
        yield match
        announce.room_changed(match_id)


def keep_hosted(match: Match) -> bool:
    """Free the seats of deleted users, and replace a host who has gone. False if nobody is left."""
    match.seats.filter(user=None, controller=Controller.PERSON).delete()
    people = list(match.seats.exclude(user=None).order_by("pk").values_list("user", flat=True))
    if people and match.host_id not in people:
        hand_over(match, people[0])
    return bool(people)


def hand_over(match: Match, user_id: int) -> None:
    # A host answers for the title, so nobody inherits another's words.
    match.host_id, match.title = user_id, ""
    match.save(update_fields=["host", "title"])


def free_positions(match: Match) -> list[int]:
    taken = set(match.seats.values_list("position", flat=True))
    return [position for position in range(match.seat_count) if position not in taken]


def close_ranks(match: Match) -> None:
    """Move everyone up into the first seats."""
    for position, seat in enumerate(match.seats.all()):
        if seat.position != position:
            seat.position = position
            seat.save(update_fields=["position"])
