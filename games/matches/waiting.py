"""The waiting room: from opening a table to the first deal."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from django.db import transaction

from accounts.models import User
from games import clock
from games.engine import Chance, Controller, Refused, new_match
from games.engine.chance import SEED_BYTES
from games.engine.commands import Start
from games.engine.refusals import require
from games.engine.rules import SEAT_COUNTS
from games.models import Match, Seat, formats
from games.referee import Timing

from . import announce, store

MAX_WAITING_TABLES = 5  # hosted by one person

BOT_NAMES = ("Grub", "Thistle", "Borin", "Mab", "Ulfa", "Pike", "Snag", "Wick")  # one a seat


class RoomRefusal(StrEnum):
    TABLE_GONE = "table_gone"
    TABLE_STARTED = "table_started"
    TABLE_FULL = "table_full"
    NOT_HOST = "not_host"
    TOO_FEW_PLAYERS = "too_few_players"
    TOO_MANY_TABLES = "too_many_tables"


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


@transaction.atomic
def open_table(host: User, match: Match) -> Match:
    """Save a new match, whose options are already set, and seat its host."""
    new_match(match.rules)  # options that make no match fail here, not at the start
    waiting = host.hosted_matches.filter(status=Match.Status.WAITING)
    require(waiting.count() < MAX_WAITING_TABLES, RoomRefusal.TOO_MANY_TABLES)
    match.host = host
    match.save(force_insert=True)
    match.seats.create(position=0, user=host)
    announce.room_changed(match.id)
    return match


def join(match_id: str, user: User) -> None:
    if Seat.objects.filter(match=match_id, user=user).exists():
        return
    with _room(match_id, user) as match:
        if not match.seats.filter(user=user).exists():  # again, now that the room is locked
            match.seats.create(position=_free_position(match), user=user)


def leave(match_id: str, user: User) -> None:
    """A host who leaves hands over to the next person. A table with none is cleared away."""
    with _room(match_id, user) as match:
        match.seats.filter(user=user).delete()
        if not _keep_hosted(match):
            match.delete()


def unseat_deleted_users() -> None:
    """Deleting an account empties its seats, and could leave a table that nobody can start."""
    emptied = Seat.objects.filter(user=None, controller=Controller.PERSON)
    tables = Match.objects.filter(status=Match.Status.WAITING, pk__in=emptied.values("match"))
    with transaction.atomic():
        for match in tables.select_for_update():
            announce.room_changed(match.id)
            if not _keep_hosted(match):
                match.delete()


def boast(match_id: str, user: User, ear_hair: Seat.EarHair) -> None:
    with _room(match_id, user) as match:
        match.seats.filter(user=user).update(ear_hair=ear_hair)


def add_bot(match_id: str, host: User) -> None:
    with _room(match_id, host, host_only=True) as match:
        position = _free_position(match)
        taken = {seat.name.casefold() for seat in match.seats.select_related("user")}
        name = next(name for name in BOT_NAMES if name.casefold() not in taken)
        match.seats.create(position=position, bot_name=name, controller=Controller.BOT)


def remove_bot(match_id: str, host: User, position: int) -> None:
    with _room(match_id, host, host_only=True) as match:
        match.seats.filter(position=position, controller=Controller.BOT).delete()


def start(match_id: str, host: User, seed: bytes | None = None) -> None:
    """Deal to whoever is seated. Empty seats are taken away."""
    with _room(match_id, host, host_only=True) as match:
        seats = list(match.seats.all())
        require(len(seats) in SEAT_COUNTS, RoomRefusal.TOO_FEW_PLAYERS)
        for position, seat in enumerate(seats):
            if seat.position != position:
                seat.position = position
                seat.save(update_fields=["position"])

        match.seat_count = len(seats)
        match.seed = seed or new_seed()
        match.seed_hash = Chance(match.seed).commitment
        match.started_at = match.clock_zero = clock.now()
        match.snapshot = formats.STATE.dump(new_match(match.rules))
        match.timing = store.TIMING.dump(Timing())
        match.save()

        referee = store.referee_for(match, match.clock_zero)
        bots = tuple(seat.position for seat in seats if seat.is_bot)
        boasts = () if match.rated else tuple(seat.ear_hair for seat in seats)
        referee.apply(Start(bots, boasts))
        store.commit(match, referee)


@contextmanager
def _room(match_id: str, user: User, host_only: bool = False) -> Iterator[Match]:
    """Lock a waiting table for a change by `user`."""
    with transaction.atomic():
        match = Match.objects.visible_to(user).select_for_update().filter(pk=match_id).first()
        if match is None:
            raise Refused(RoomRefusal.TABLE_GONE)
        require(match.status == Match.Status.WAITING, RoomRefusal.TABLE_STARTED)
        require(_keep_hosted(match), RoomRefusal.TABLE_GONE)
        require(not host_only or user.pk == match.host_id, RoomRefusal.NOT_HOST)
        yield match
        announce.room_changed(match_id)


def _keep_hosted(match: Match) -> bool:
    """Free the seats of deleted users, and replace a host who has gone. False if nobody is left."""
    match.seats.filter(user=None, controller=Controller.PERSON).delete()
    people = list(match.seats.exclude(user=None).values_list("user", flat=True))
    if people and match.host_id not in people:
        match.host_id = people[0]
        match.save(update_fields=["host"])
    return bool(people)


def _free_position(match: Match) -> int:
    free = set(range(match.seat_count)) - set(match.seats.values_list("position", flat=True))
    require(free, RoomRefusal.TABLE_FULL)
    return min(free)
