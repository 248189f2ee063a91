"""A finished match as the JSON record of `docs/contributors/record.md`."""

from datetime import UTC, datetime
from typing import Any

from games.engine import Refusal, Standing, standings
from games.engine.refusals import require
from games.models import Match, Seat
from games.records.shape import About, Player
from games.records.writing import write


def record_of(match: Match) -> dict[str, Any]:
    """Raise `Refused` until the match is over: a record holds the seed and every card."""
    require(match.status == Match.Status.OVER, Refusal.GAME_IN_PLAY)
    seats = list(match.seats.select_related("user"))
    return write(
        match=About(
            id=match.id,
            started_at=_moment(match.started_at),
            ended_at=_moment(match.ended_at),
            pace="correspondence" if match.turn_hours else "live",
            rated=match.rated,
            annulled=match.annulled_at is not None,
        ),
        players=(_player(match, seat) for seat in seats),
        seed=match.revealed_seed,
        seed_hash=match.seed_hash,
        events=[row.event() for row in match.events.order_by("sequence")],
        standings=_settled(seats) or standings(match.state()),
    )


def _moment(at: datetime | None) -> str:
    assert at
    return f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _player(match: Match, seat: Seat) -> Player:
    ear_hair = 0 if match.rated else seat.ear_hair  # rated matches always draw lots
    if seat.is_bot:
        return Player(name=seat.bot_name, kind="bot", level=seat.bot_level, ear_hair=ear_hair)
    return Player(
        name=seat.user.username if seat.user else None,
        kind=seat.kind,
        level=None,
        ear_hair=ear_hair,
    )


def _settled(seats: list[Seat]) -> list[Standing]:
    """The standings that the site shows, since those are the ones to check."""
    table = (
        Standing(seat.position, seat.place, seat.wins or 0, seat.score or 0, seat.resigned)
        for seat in seats
        if seat.place
    )
    return sorted(table, key=lambda standing: standing.place)
