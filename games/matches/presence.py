"""Who is connected to a table, and how far away, where every server can see it."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Max

from games import clock
from games.models import Presence, Seat

from . import announce

LEASE = timedelta(seconds=15)
_DRIFT_MS = 5  # of a round trip, which is not worth a write


class Lease(NamedTuple):
    round_trip_ms: int
    looking: bool

    def agrees_with(self, stored: "Lease | None") -> bool:
        if stored is None or stored.looking != self.looking:
            return False
        return abs(stored.round_trip_ms - self.round_trip_ms) <= _DRIFT_MS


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
    announce.presence_changed(seat.match_id)


def extend(
    channels: Collection[str], match_ids: Collection[str]
) -> tuple[dict[str, Lease], dict[str, dict[int, int]]]:
    """Keep these leases. Returns those tables' leases by channel, and each one's round trips."""
    now = clock.now()
    Presence.objects.filter(channel__in=channels).update(expires_at=now + LEASE)
    leases: dict[str, Lease] = {}
    trips: dict[str, dict[int, int]] = {}
    rows = Presence.objects.filter(seat__match__in=match_ids, expires_at__gt=now).values_list(
        "channel", "seat__match", "seat__position", "round_trip_ms", "looking"
    )
    for channel, match_id, position, ms, looks in rows.order_by("round_trip_ms"):
        leases[channel] = Lease(ms, looks)
        trips.setdefault(match_id, {})[position] = ms  # the slowest comes last
    return leases, trips


def leave(channel: str, match_id: str) -> None:
    Presence.objects.filter(channel=channel).delete()
    announce.presence_changed(match_id)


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
