"""The waiting room: from opening a table to the first deal."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.reserved import BOT_NAMES_BY_LEVEL, spellings
from games import clock
from games.bots import Level
from games.engine import Chance, Controller, Refused, new_match
from games.engine.chance import SEED_BYTES
from games.engine.commands import Start
from games.engine.refusals import require
from games.engine.rules import SEAT_COUNTS
from games.matches import announce, host_transfer, outages, store
from games.matches.refusals import ClubRefusal, RoomRefusal
from games.matches.versions import MILLISECOND, TIMING
from games.models import Admission, Holiday, Match, Seat, formats
from games.ratings import ledger
from games.referee import BotSpeed, Timing

from . import admissions, consent, locking, lots, rematches
from .presets import PRESET_TERMS

# These limit the tables that one person hosts. Those over days may take long to fill.
MAX_WAITING_TABLES = 5
MAX_WAITING_OVER_DAYS = 20
MAX_WAITING_FOR_A_GUEST = 2
# These limit one person's seats at unfinished tables.
MAX_LIVE_SEATS = 20
MAX_SEATS_OVER_DAYS = 200

OPEN_TO_GUESTS = {"seat_count", *PRESET_TERMS}  # the options that a guest who hosts may change


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


@transaction.atomic
def open_table(host: User, match: Match, briefly: bool = False) -> Match:
    """Save a new match, whose options are already set, and seat its host.

    One that will wait only `briefly` is not held to the limit on waiting tables.
    """
    new_match(match.rules)  # Impossible options should fail now, and not at the start.
    _keep_unlisted_if_guest(host, match)
    if not (briefly or match.guided):
        _require_room_for(host, match)
    if Match.objects.filter(code=match.code).exists():
        match.code = admissions.unused_code()
    match.host = host
    match.save(force_insert=True)
    _seat(match, 0, host)
    announce.room_changed(match.id)
    return match


def deal_to(match: Match, users: Sequence[User]) -> None:
    """Save a new match with no host, and start it with these players in this order."""
    match.code = admissions.unused_code()
    match.save(force_insert=True)
    Seat.objects.bulk_create(
        Seat(match=match, position=position, user=user) for position, user in enumerate(users)
    )
    _deal(match)


def join(
    match_id: str, user: User, ready: bool = False, matchmade: bool = False, seen: str | None = None
) -> None:
    """`seen` names the terms that they were shown, as for `consent.agrees`."""
    if Seat.objects.filter(match=match_id, user=user).exists():
        return
    with locking.locked(match_id, user) as match:
        # It is asked again, now that the room is locked.
        if match.seats.filter(user=user).exists():
            return
        rematches.make_room(match, user)
        free = locking.free_positions(match)
        require(free, RoomRefusal.TABLE_FULL)
        agreed = consent.agrees(match, seen)
        _seat(match, free[0], user, ready and agreed, matchmade, agreed)
        match.admissions.filter(user=user).update(status=Admission.Status.ADMITTED)
        drop_absentees(match)  # Someone may have gone, or have a block with this player.


def leave(match_id: str, user: User) -> None:
    """A host who leaves hands over to the longest seated. A table with nobody is cleared away."""
    with locking.locked(match_id, user) as match:
        left, _ = match.seats.filter(user=user).delete()
        if not locking.keep_hosted(match):
            match.delete()
        elif left:
            drop_absentees(match)


def drop_absentees(match: Match) -> None:
    """Stop waiting for those who are not coming, and deal if it is full. Lock the room first."""
    _free_lapsed_seats(match)
    orphaned = admissions.orphaned(match)
    if match.origin == Match.Origin.REMATCH:
        rematches.ask_again(match, list(orphaned.values_list("user", flat=True)))
    else:
        admissions.lapse(orphaned)
    rematches.shrink(match)
    _deal_if_full(match)


def reconsider(match_id: str) -> None:
    """Lock the room and call `drop_absentees`, after something has happened outside it."""
    seat = Seat.objects.filter(match=match_id).exclude(user=None).first()
    if seat and seat.user:
        with suppress(Refused), locking.locked(match_id, seat.user) as match:
            drop_absentees(match)


def boast(match_id: str, user: User, ear_hair: Seat.EarHair) -> None:
    with locking.locked(match_id, user) as match:
        match.seats.filter(user=user).update(ear_hair=ear_hair)


def mark_ready(match_id: str, user: User, ready: bool, seen: str | None = None) -> None:
    """Saying that they are ready also accepts the terms."""
    with locking.locked(match_id, user) as match:
        own = match.seats.filter(user=user)
        own.update(ready=ready, seen_at=clock.now())
        if ready:
            require(consent.agrees(match, seen), RoomRefusal.TERMS_CHANGED)
            own.update(agreed=True)
            _deal_if_full(match)


def add_bot(match_id: str, host: User, level: int | None = None, name: str = "") -> None:
    """By default it has the level of the last bot seated, and that level's next free name."""
    with locking.locked(match_id, host, host_only=True) as match:
        free = locking.free_positions(match)
        require(free, RoomRefusal.TABLE_FULL)
        _seat_bot(match, free[0], level, name)
        _deal_if_full(match)


def change_bot(match_id: str, host: User, position: int, level: int) -> None:
    with locking.locked(match_id, host, host_only=True) as match:
        bot = match.seats.filter(position=position, controller=Controller.BOT)
        if bot.exclude(bot_level=level).delete()[0]:
            _seat_bot(match, position, level)


def remove_bot(match_id: str, host: User, position: int) -> None:
    with locking.locked(match_id, host, host_only=True) as match:
        match.seats.filter(position=position, controller=Controller.BOT).delete()


def kick(match_id: str, host: User, user_id: int) -> None:
    """They stay out until the host invites them."""
    with locking.locked(match_id, host, host_only=True) as match:
        if user_id != host.pk and any(seat.user_id == user_id for seat in match.seats.all()):
            admissions.kick_out(match, user_id)
            drop_absentees(match)


def change_options(match_id: str, host: User, options: Mapping[str, Any]) -> None:
    """If the terms change, nothing is dealt until the other players have accepted them."""
    with locking.locked(match_id, host, host_only=True) as match:
        require(not host.is_guest or options.keys() <= OPEN_TO_GUESTS, RoomRefusal.NO_GUESTS)
        agreed, pace = match.agreement, match.pace
        for name, value in options.items():
            setattr(match, name, value)
        require(match.seat_count <= match.deck.most_seats, RoomRefusal.DECK_TOO_SMALL)
        new_match(match.rules)
        if match.pace != pace:
            _require_room_for(host, match)
            match.seats.filter(matchmade=True).delete()  # They pressed Play now for a live game.
        programs = match.seats.filter(user__is_program=True)
        require(match.welcomes_programs or not programs.exists(), RoomRefusal.PROGRAM_SEATED)
        guests = match.seats.filter(user__is_guest=True)
        require(match.welcomes_guests or not guests.exists(), RoomRefusal.GUEST_SEATED)
        if match.members_only:
            people = set(match.seats.exclude(user=None).values_list("user", flat=True))
            require(match.members_among(people) == people, ClubRefusal.STRANGER_SEATED)
            match.visibility = Match.Visibility.PRIVATE  # whatever the API was asked for
        require(match.seats.count() <= match.seat_count, RoomRefusal.TOO_FEW_SEATS)
        if match.origin == Match.Origin.REMATCH:  # The lobby has not listed it until now.
            _keep_unlisted_if_guest(host, match)
        match.origin = Match.Origin.HOSTED
        match.save(update_fields={*options, "origin", "visibility"})
        locking.fill_empty_positions(match)
        if match.agreement != agreed:
            consent.ask_afresh(match)
        _deal_if_full(match)


def allow_spectators(match_id: str, host: User, allowed: bool) -> None:
    """The one option that can change in play."""
    host_transfer.replace_departed_host(match_id)
    hosted = Match.objects.filter(pk=match_id, host=host).exclude(
        origin=Match.Origin.PLAY_NOW, status=Match.Status.WAITING
    )
    require(hosted.update(spectators=allowed), RoomRefusal.NOT_HOST)
    announce.company_changed(match_id)


def start(
    match_id: str,
    user: User,
    seed: bytes | None = None,
    with_bots: bool = False,
    level: int | None = None,
) -> None:
    """Deal to whoever is seated. Empty seats are taken away, or given to bots of `level`."""
    with locking.locked(match_id, user) as match:
        require(match.may_be_started_by(user), RoomRefusal.NOT_HOST)
        match.seats.filter(user=user).update(seen_at=clock.now())
        _free_lapsed_seats(match)
        require(not consent.holdouts(match).exists(), RoomRefusal.NOT_AGREED)
        away = match.rated and match.seats.filter(consent.gone()).exists()
        require(not away, RoomRefusal.PLAYER_AWAY)
        for position in locking.free_positions(match) if with_bots else ():
            _seat_bot(match, position, level)
        _deal(match, seed)


def _keep_unlisted_if_guest(host: User, match: Match) -> None:
    """A guest puts nothing in the lobby, not even by a rematch of someone's public table."""
    if host.is_guest:
        match.visibility = Match.Visibility.PRIVATE


def _require_room_for(host: User, match: Match) -> None:
    waiting = host.hosted_matches.filter(status=Match.Status.WAITING).paced(match.pace)
    live = MAX_WAITING_FOR_A_GUEST if host.is_guest else MAX_WAITING_TABLES
    most = MAX_WAITING_OVER_DAYS if match.turn_hours else live
    require(waiting.count() < most, RoomRefusal.TOO_MANY_TABLES)


def _seat(
    match: Match,
    position: int,
    user: User,
    ready: bool = False,
    matchmade: bool = False,
    agreed: bool = True,
) -> None:
    # It is read again, since they may just have made a token.
    program = User.objects.filter(pk=user.pk, is_program=True)
    require(match.welcomes_programs or not program.exists(), RoomRefusal.NO_PROGRAMS)
    require(admissions.may_sit(match, user), RoomRefusal.NO_GUESTS)
    admissions.require_welcome_at_club(match, user)
    held = user.seats.unfinished().filter(resigned=False)
    unfinished = Match.objects.filter(pk__in=held.values("match")).paced(match.pace)
    most = MAX_SEATS_OVER_DAYS if match.turn_hours else MAX_LIVE_SEATS
    require(unfinished.count() < most, RoomRefusal.TOO_MANY_SEATS)
    matchmade = matchmade or match.origin == Match.Origin.PLAY_NOW
    match.seats.create(
        position=position,
        user=user,
        ready=ready,
        agreed=agreed,
        matchmade=matchmade,
        seen_at=clock.now(),
    )


def _seat_bot(match: Match, position: int, level: int | None = None, name: str = "") -> None:
    last = match.seats.filter(controller=Controller.BOT).order_by("pk").last()
    level = level or (last.bot_level if last else Level.SENSIBLE)
    taken = {seat.stored_name.casefold() for seat in match.seats.select_related("user")}
    names = BOT_NAMES_BY_LEVEL[level]
    free = (each for each in names if taken.isdisjoint(map(str.casefold, spellings(each))))
    match.seats.create(
        position=position, bot_name=name or next(free), bot_level=level, controller=Controller.BOT
    )


def _free_lapsed_seats(match: Match) -> None:
    """They are kept if nobody would be left, since `attendance` clears deserted rooms."""
    lapsed = list(consent.lapsed_seats(match.id).values_list("user", flat=True))
    if lapsed and match.seats.exclude(user=None).exclude(user__in=lapsed).exists():
        match.seats.filter(user__in=lapsed).delete()
        locking.keep_hosted(match)
        rematches.ask_again(match, lapsed)


def _deal_if_full(match: Match) -> None:
    full = match.starts_when_full and not locking.free_positions(match)
    if full and not (consent.holdouts(match).exists() or consent.lapsed_seats(match.id).exists()):
        _deal(match)


def _end_of_league_round(match: Match) -> int | None:
    """On the referee's clock, which an outage puts off just as it does the round."""
    if not (match.turn_hours and match.tournament_round):
        return None
    return int((match.tournament_round.ends_at - match.clock_zero).total_seconds() * 1000)


def _deal(match: Match, seed: bytes | None = None) -> None:
    locking.fill_empty_positions(match)
    seats = list(match.seats.select_related("user"))
    require(len(seats) in SEAT_COUNTS, RoomRefusal.TOO_FEW_PLAYERS)

    match.seat_count = len(seats)
    match.rated = match.rated and ledger.may_be_rated(match, seats)
    # Lots decide who starts, so the record must not list boasts that had no effect.
    if match.rated:
        match.seats.update(ear_hair=Seat.EarHair.SMOOTH)
        if match.origin != Match.Origin.TOURNAMENT:  # A tournament has already drawn its seats.
            seats = lots.reseat(seats)
    match.seed = seed or new_seed()
    match.seed_hash = Chance(match.seed).commitment
    outages.end_any()
    match.started_at = match.clock_zero = clock.now()
    match.snapshot = formats.STATE.dump(new_match(match.rules))
    match.timing = TIMING.dump(Timing(round_ends=_end_of_league_round(match)))
    match.save()
    match.seats.update(started_at=match.started_at)

    referee = store.referee_for(match, match.clock_zero)
    bots = tuple(seat.position for seat in seats if seat.is_bot)
    boasts = () if match.rated else tuple(seat.ear_hair for seat in seats)
    referee.set_levels({seat.position: seat.bot_level for seat in seats if seat.is_bot})
    for seat in seats:
        if seat.user:
            referee.set_bot_speed(seat.position, BotSpeed(seat.user.bot_speed))
    referee.apply(Start(bots, boasts))
    on_holiday = Holiday.objects.filter(user__seats__match=match, ends__gt=match.clock_zero)
    # They are locked, so a holiday that is being ended now is either not copied or ended here too.
    for position, ends in on_holiday.select_for_update(of=["self"]).values_list(
        "user__seats__position", "ends"
    ):
        if match.allows_leave:
            referee.set_holiday(position, (ends - match.clock_zero) // MILLISECOND)
    store.commit(match, referee)
