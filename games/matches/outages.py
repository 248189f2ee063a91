"""Giving back the time during which no web process was serving."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, Value
from django.db.models.functions import Greatest

from games import clock
from games.models import Match, Notification, Pulse, Seat

GAP = timedelta(seconds=3)  # three missed beats

_own_beat: datetime | None = None  # this process's latest


def ruled_out() -> bool:
    """True if there is none, as far as this process can tell without a query."""
    return _own_beat is not None and timedelta() <= clock.now() - _own_beat <= GAP


def ongoing() -> bool:
    return Pulse.objects.filter(beat_at__lt=clock.now() - GAP).exists()


def beat() -> None:
    """Record that the site is up. After a gap, first move every clock on by its length."""
    global _own_beat
    now = clock.now()
    if not Pulse.objects.filter(beat_at__gte=now - GAP).update(beat_at=now):
        _give_back()
    _own_beat = now


def _give_back() -> None:
    with transaction.atomic():
        # The lock makes servers that come back together give the time back once.
        pulse, _ = Pulse.objects.select_for_update().get_or_create(
            pk=1, defaults={"beat_at": clock.now()}
        )
        now = clock.now()
        if now - pulse.beat_at > GAP:
            stopped = Greatest(Value(pulse.beat_at), "moved_at", output_field=DateTimeField())
            lost = ExpressionWrapper(Value(now) - stopped, output_field=DurationField())
            Match.objects.filter(status=Match.Status.PLAYING).update(
                clock_zero=F("clock_zero") + lost,
                deadline=F("deadline") + lost,
                revision=F("revision") + 1,
            )
            # A move ends an outage before it is made, so every wait has lost the whole gap.
            gap = now - pulse.beat_at
            Seat.objects.exclude(due_at=None).update(due_at=F("due_at") + gap)
            reminders = Notification.objects.filter(kind=Notification.Kind.DEADLINE)
            reminders.filter(due_at__gt=pulse.beat_at).update(due_at=F("due_at") + gap)
        pulse.beat_at = now
        pulse.save(update_fields=["beat_at"])
