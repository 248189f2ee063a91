"""Giving back the time during which no web process was serving.

A system clock that is set back counts as an outage of negative length, and is undone the same way.
Every match in play is updated, and none can move until that is done.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from games import clock
from games.models import Match, Notification, Pulse, Round, Rush, Seat, ServerPulse, Tournament

GAP = timedelta(seconds=3)  # That is three missed beats.

_own_beat: datetime | None = None  # This is when this process last beat.


def ruled_out() -> bool:
    """True if there is none, as far as this process can tell without a query."""
    return _own_beat is not None and timedelta() <= clock.now() - _own_beat <= GAP


def could_lie_between(moved_at: datetime, now: datetime) -> bool:
    """Whether an outage could fit between those times. In brisk play that saves a query."""
    return abs(now - moved_at) > GAP


def ongoing() -> bool:
    return Pulse.objects.exclude(beat_at__range=_about(clock.now())).exists()


def end_any() -> None:
    """Call before starting a clock that a player is there to see."""
    if ongoing():
        beat()


def beat() -> None:
    """Record that the site is up. After a gap, first move every clock on by its length."""
    global _own_beat
    now = clock.now()
    steady = Pulse.objects.filter(beat_at__range=_about(now)).update(beat_at=now)
    _own_beat = now if steady else _give_back()


def _about(now: datetime) -> tuple[datetime, datetime]:
    return now - GAP, now + GAP


def _give_back() -> datetime:
    with transaction.atomic():
        # The lock makes servers that come back together give the time back once.
        Pulse.objects.bulk_create([Pulse(pk=1, beat_at=clock.now())], ignore_conflicts=True)
        pulse = Pulse.objects.select_for_update().get(pk=1)
        last, now = pulse.beat_at, clock.now()
        if abs(gap := now - last) > GAP:
            playing = Match.objects.filter(status=Match.Status.PLAYING)
            playing.paced(Match.Pace.CORRESPONDENCE).give_back(last, now)
            # A move ends an outage before it is made, so every wait has lost the whole gap.
            Seat.objects.exclude(due_at=None).update(due_at=F("due_at") + gap)
            reminders = Notification.objects.filter(kind=Notification.Kind.DEADLINE)
            reminders.filter(due_at__gt=last).update(due_at=F("due_at") + gap)
            Round.objects.filter(closed=False, ends_at__gt=last).update(
                ends_at=F("ends_at") + gap, stopped_until=F("stopped_until") + gap
            )
            Rush.objects.give_back(last, gap)
            # Each server's pulse moves on too, or `lost_servers` would give the time back again.
            ServerPulse.objects.update(beat_at=F("beat_at") + gap)
            # Live matches come last, so that they also get back the time that this work took.
            playing.paced(Match.Pace.LIVE).give_back(last, clock.now())
            if gap > GAP:  # Tournaments are locked after matches, as they are in a settlement.
                Tournament.objects.give_back(last, now)
        # The beat is recorded after the work, which would otherwise look like another outage.
        pulse.beat_at = clock.now()
        pulse.save(update_fields=["beat_at"])
    return pulse.beat_at
