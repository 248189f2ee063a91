"""Tables from one press: Play now, with friends, against bots, a challenge and a rematch."""

from contextlib import suppress
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games import clock
from games.bots import Level
from games.engine import Controller, Refused
from games.engine.refusals import require
from games.matches.refusals import RoomRefusal
from games.models import Admission, Club, Match, Seat
from games.referee import OrderRefusal

from . import admissions, attendance, consent, invitations, locking, waiting
from .presets import PRESETS, USUAL

DOUBLE_PRESS = timedelta(seconds=5)

_PLAY_NOW_LOCK = 1


@transaction.atomic
def play_now(user: User) -> Match:
    """The fullest casual public table that has someone at it, or else a new one."""
    # Presses take turns, or two people who pressed together would wait at separate tables. SQLite
    # has only one writer anyway.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_PLAY_NOW_LOCK])
    if match := _already_found(user):
        return match

    attended = Match.objects.advertised_to(user).filter(attendance.attended_within(attendance.AWAY))
    tables = attended.annotate(free=F("seat_count") - Count("seats")).filter(free__gt=0)
    for match in tables.filter(status=Match.Status.WAITING, turn_hours=0, rated=False).order_by(
        "free", "created_at"
    ):
        with suppress(Refused):  # it has just filled or closed
            waiting.join(match.id, user, ready=True, matchmade=True)
            return match
    match = PRESETS[USUAL].match(origin=Match.Origin.PLAY_NOW)
    return waiting.open_table(user, match, briefly=True)


def _already_found(user: User) -> Match | None:
    """The table that an earlier press gave them. A seat that they walked away from is given up."""
    lately = clock.now() - consent.GONE
    current = Q(match__status=Match.Status.WAITING) | Q(
        match__status=Match.Status.PLAYING, match__started_at__gt=lately
    )
    found = user.seats.unfinished().filter(current, matchmade=True, resigned=False)
    for seat in found.select_related("match"):
        if seat.match.status == Match.Status.PLAYING or (seat.seen_at and seat.seen_at > lately):
            return seat.match
        with suppress(Refused):  # it has just started or closed
            waiting.leave(seat.match_id, user)
    return None


@transaction.atomic
def against_bots(user: User, level: int | None = None, preset: str = USUAL) -> Match:
    user.lock()
    match, level = _private_table(user, preset=preset), level or Level.SENSIBLE
    others = Seat.objects.exclude(user=user).exclude(controller=Controller.BOT, bot_level=level)
    alike = _just_opened(user, match).filter(status=Match.Status.PLAYING)
    mixed = Exists(others.filter(match=OuterRef("pk")))
    if earlier := alike.filter(~mixed, seats__user=user, seats__resigned=False).first():
        return earlier
    waiting.open_table(user, match, briefly=True)
    waiting.add_bot(match.id, user, level)  # The other bots take this level too.
    waiting.start(match.id, user, with_bots=True)
    return match


@transaction.atomic
def with_friends(user: User, club: Club | None = None) -> Match:
    """A private room. Pressing again leads back to it, until someone else has come or is asked.

    With `club`, which they must be in, that club's page lists it.
    """
    user.lock()
    match = _private_table(user)
    match.club, match.members_only = club, bool(club and club.is_private)
    require(admissions.may_sit(match, user), RoomRefusal.NO_GUESTS)
    # What the room itself lets its host change does not make it another room.
    alike = {name: v for name, v in match.options.items() if name not in waiting.OPEN_TO_GUESTS}
    own = user.hosted_matches.filter(status=Match.Status.WAITING, origin=match.origin, **alike)
    own = own.filter(club=club, members_only=match.members_only)
    for people in (Admission.objects.all(), Seat.objects.exclude(user=None)):
        own = own.filter(~Exists(people.filter(match=OuterRef("pk")).exclude(user=user)))
    if unused := own.order_by("-created_at").first():
        attendance.attend(unused.id, user)  # or it might be cleared away before its page opens
        return unused
    return waiting.open_table(user, match)


@transaction.atomic
def host(user: User, match: Match) -> Match:
    """As `waiting.open_table`, but a form that is sent twice opens one table."""
    user.lock()
    earlier = _just_opened(user, match).filter(status=Match.Status.WAITING).first()
    return earlier or waiting.open_table(user, match)


def _just_opened(user: User, like: Match) -> QuerySet[Match]:
    lately = user.hosted_matches.filter(created_at__gt=clock.now() - DOUBLE_PRESS)
    return lately.filter(guided=False, origin=like.origin, **like.options)


@transaction.atomic
def challenge(user: User, name: str) -> Match:
    """Pressing again leads back to the table where the rival is still expected."""
    user.lock()
    if rival := User.objects.named(name).first():
        sent = invitations.awaiting(rival).filter(invited_by=user)
        if invitation := sent.filter(
            match__in=Match.objects.unfinished_of(user).paced(Match.Pace.LIVE)
        ).first():
            return invitation.match
    match = waiting.open_table(user, _private_table(user, rival))
    invitations.invite(match.id, user, name)
    return match


def _private_table(*players: User | None, preset: str = USUAL) -> Match:
    programs = any(player and player.is_program for player in players)
    return PRESETS[preset].match(visibility=Match.Visibility.PRIVATE, allows_programs=programs)


@transaction.atomic
def rematch(match_id: str, user: User, bot_level: int | None = None) -> Match:
    """The first to ask opens it and invites the rest. It starts when they have all come."""
    last = Match.objects.select_for_update().filter(pk=match_id).first()
    if last is None or last.guided or not last.seats.filter(user=user).exists():
        raise Refused(OrderRefusal.NOT_SEATED)
    require(last.status == Match.Status.OVER, RoomRefusal.NOT_OVER)
    if match := Match.objects.filter(rematch_of=last).first():
        if match.status == Match.Status.WAITING:
            invitations.admit(match, user)
            waiting.join(match.id, user, ready=True, seen=last.agreement_mark)
            return match
        playing = match.status == Match.Status.PLAYING and match.seat_of(user)
        if playing and not _asks_for_other_bots(last, match, bot_level):
            return match
        # That one went ahead without them, has other bots or is over, so they ask for another.
        Match.objects.filter(pk=match.pk).update(rematch_of=None)

    options = last.options | {"title": ""}  # A title is its own host's words, so it is not copied.
    if last.seats.filter(user__is_guest=True, user__is_active=True).exists():
        options["turn_hours"] = 0  # the match may have been adjourned, but guests start only live
    match = Match(origin=Match.Origin.REMATCH, rematch_of=last, **options)
    # A night's table may have seated people who were let in to that night alone.
    if last.origin != Match.Origin.TOURNAMENT and last.members_among([user.pk]):
        match.club, match.members_only = last.club, last.members_only
    waiting.open_table(user, match, briefly=True)
    invitations.admit(match, user)  # so that they can leave and come back
    for seat in last.seats.exclude(user=user).select_related("user"):
        if seat.is_bot:
            waiting.add_bot(match.id, user, bot_level or seat.bot_level)
        elif seat.user:
            with suppress(Refused):  # There may have been a block or a ban since.
                invitations.invite(match.id, user, seat.user.username)

    match.refresh_from_db()
    if match.status == Match.Status.WAITING:  # The bots may have filled it.
        with locking.locked(match.id, user) as match:
            waiting.drop_absentees(match)
    return match


def _asks_for_other_bots(last: Match, begun: Match, bot_level: int | None) -> bool:
    """Someone who was alone with bots may press both Rematch and Harder bots."""
    were, are = ([s.bot_level for s in each.seats.all() if s.is_bot] for each in (last, begun))
    return len(were) == last.seat_count - 1 and set(are) != {bot_level or level for level in were}
