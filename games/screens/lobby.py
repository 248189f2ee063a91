"""The lobby and the waiting room, as fragments."""

from accounts.models import User
from games.engine.rules import SEAT_COUNTS
from games.models import Match, Seat

from .fragments import Fragment

LISTED_TABLES = 50


def lobby(user: User) -> Fragment:
    matches = Match.objects.listed().order_by("-created_at")
    others = matches.filter(visibility=Match.Visibility.PUBLIC).exclude(seats__user=user)
    return Fragment(
        "lobby/tables.html",
        {
            "mine": list(matches.of(user).exclude(status=Match.Status.OVER)),
            "waiting": list(others.filter(status=Match.Status.WAITING)[:LISTED_TABLES]),
            "playing": list(others.filter(status=Match.Status.PLAYING)[:LISTED_TABLES]),
        },
    )


def room(match: Match, user: User) -> Fragment:
    """`match` comes from `Match.objects.listed()`."""
    seats = {seat.position: seat for seat in match.seats.all()}
    return Fragment(
        "room/seats.html",
        {
            "match": match,
            "seats": [seats.get(position) for position in range(match.seat_count)],
            "my_seat": match.seat_of(user),
            "hosting": match.host_id == user.pk,
            "full": len(seats) == match.seat_count,
            "can_start": len(seats) in SEAT_COUNTS,
            "boasts": Seat.EarHair.choices,
        },
    )
