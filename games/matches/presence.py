"""Who is connected to a table, and how far away, where every server can see it."""

from datetime import timedelta

from django.db.models import Max

from games import clock
from games.models import Presence, Seat

LEASE = timedelta(seconds=15)


def renew(seat: Seat, channel: str, round_trip_ms: int, looking: bool = False) -> None:
    lease = Presence(
        channel=channel,
        seat=seat,
        round_trip_ms=round_trip_ms,
        looking=looking,
        expires_at=clock.now() + LEASE,
    )
    Presence.objects.bulk_create(
        [lease],
        update_conflicts=True,
        unique_fields=["channel"],
        update_fields=["round_trip_ms", "looking", "expires_at"],
    )


def leave(channel: str) -> None:
    Presence.objects.filter(channel=channel).delete()


def saw(seat: Seat, sequence: int) -> None:
    behind = Seat.objects.filter(pk=seat.pk, last_seen_sequence__lt=sequence)
    behind.update(last_seen_sequence=sequence)


def looking(match_id: str) -> set[int]:
    """The seats whose players have the table in front of them."""
    leases = Presence.objects.filter(seat__match=match_id, expires_at__gt=clock.now())
    return set(leases.filter(looking=True).values_list("seat__position", flat=True))


def round_trips(match_id: str) -> dict[int, int]:
    """The slowest round trip of each connected seat."""
    leases = Presence.objects.filter(seat__match=match_id, expires_at__gt=clock.now())
    return dict(leases.values_list("seat__position").annotate(Max("round_trip_ms")))


def forget_expired() -> None:
    Presence.objects.filter(expires_at__lte=clock.now()).delete()
