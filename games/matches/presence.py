"""Who is connected to a table, and how far away, where every server can see it."""

from datetime import timedelta

from django.db.models import Max

from games import clock
from games.models import Presence, Seat

LEASE = timedelta(seconds=15)


def renew(seat: Seat, channel: str, round_trip_ms: int) -> None:
    lease = Presence(
        channel=channel, seat=seat, round_trip_ms=round_trip_ms, expires_at=clock.now() + LEASE
    )
    Presence.objects.bulk_create(
        [lease],
        update_conflicts=True,
        unique_fields=["channel"],
        update_fields=["round_trip_ms", "expires_at"],
    )


def leave(seat: Seat, channel: str, last_seen: int) -> None:
    Presence.objects.filter(channel=channel).delete()
    behind = Seat.objects.filter(pk=seat.pk, last_seen_sequence__lt=last_seen)
    behind.update(last_seen_sequence=last_seen)


def round_trips(match_id: str) -> dict[int, int]:
    """The slowest round trip of each connected seat."""
    leases = Presence.objects.filter(seat__match=match_id, expires_at__gt=clock.now())
    return dict(leases.values_list("seat__position").annotate(Max("round_trip_ms")))


def forget_expired() -> None:
    Presence.objects.filter(expires_at__lte=clock.now()).delete()
