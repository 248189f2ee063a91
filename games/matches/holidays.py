"""Each player's days of holiday, which stop their clocks at the tables that allow it.

A holiday's start and end are copied into the timing of each of the player's matches, so that the
referee can allow for it without a query.
"""

from datetime import UTC, datetime, timedelta

from django.db import transaction

from accounts.models import User
from games import clock
from games.engine.refusals import require
from games.models import Holiday, Match

from . import outages, play
from .breakdowns import passing_over_if_broken
from .refusals import RoomRefusal

BANK = timedelta(days=14)  # for each calendar year, in UTC


def current(user: User) -> Holiday | None:
    return user.holidays.filter(ends__gt=clock.now()).first()


def left(user: User) -> timedelta:
    now = clock.now()
    new_year = datetime(now.year, 1, 1, tzinfo=UTC)
    spells = user.holidays.filter(ends__gt=new_year)
    return BANK - sum((min(s.ends, now) - max(s.begins, new_year) for s in spells), timedelta())


def switch(user: User, on: bool) -> None:
    if outages.ongoing():  # ending one locks every match, so it must not be done holding any
        outages.beat()
    _switch(user, on)


@transaction.atomic
def _switch(user: User, on: bool) -> None:
    user.lock()
    # Waiting tables too, so that none is dealt without hearing of it.
    seated = Match.objects.filter(pk__in=user.seats.values("match"), allows_leave=True)
    list(seated.exclude(status=Match.Status.OVER).order_by("pk").select_for_update().only("pk"))
    now, spell = clock.now(), current(user)
    if on == (spell is not None):
        return
    ends = _runs_dry(user, now) if on else now
    if spell:
        user.holidays.filter(pk=spell.pk).update(ends=ends)
    else:
        user.holidays.create(begins=now, ends=ends)
    playing = seated.filter(status=Match.Status.PLAYING)  # afresh, as a deal may have held us up
    for seat in user.seats.filter(match__in=playing, resigned=False):
        with passing_over_if_broken(seat.match_id):
            play.set_holiday(seat.match_id, seat.position, ends - now)


def _runs_dry(user: User, now: datetime) -> datetime:
    ends, next_year = now + left(user), datetime(now.year + 1, 1, 1, tzinfo=UTC)
    require(ends > now, RoomRefusal.NO_HOLIDAY_LEFT)
    return next_year + BANK if ends >= next_year else ends
