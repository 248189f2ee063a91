"""Tables, and who sits at them."""

from datetime import datetime
from typing import Literal, Self

from accounts.models import User
from games import models
from games.engine import Ending

from . import Sent
from .options import SENT_OTHERS, SENT_TERMS, with_fields


class Account(Sent):
    id: int
    name: str
    is_program: bool
    """Whether it is a bot account."""
    token_name: str
    scope: Literal["read", "play"]


class Seat(Sent):
    seat: int
    """Clockwise from 0. The seats close up when the match starts."""
    name: str
    user_id: int | None
    """Null for the site's own bots, and for a deleted account."""
    kind: Literal["person", "program", "bot"]
    """A `program` is a bot account, and a `bot` is one of the site's own."""
    resigned: bool
    place: int | None
    """Null, as are `wins` and `score`, until a moment after the match ends."""
    wins: int | None
    score: int | None

    @classmethod
    def of(cls, seat: models.Seat) -> Self:
        return cls(
            seat=seat.position,
            name=seat.stored_name,
            user_id=seat.user_id,
            kind=seat.kind,
            resigned=seat.resigned,
            place=seat.place,
            wins=seat.wins,
            score=seat.score,
        )


@with_fields(SENT_TERMS)
class Terms(Sent):
    pass


@with_fields(SENT_OTHERS)
class _Listing(Sent):
    id: str
    status: Literal["waiting", "playing", "over"]
    title: str


class Table(_Listing):
    """A table, from its waiting room to its result."""

    terms: Terms
    host_id: int | None
    seats: int
    players: list[Seat]
    my_seat: int | None
    seed_hash: str | None
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    ending: Ending | None
    annulled: bool

    @classmethod
    def of(cls, match: models.Match, reader: User) -> Self:
        own = match.seat_of(reader)
        same = ("id", "status", "host_id", "created_at", "started_at", "ended_at", *SENT_OTHERS)
        return cls(
            **{name: getattr(match, name) for name in same},
            title=match.shown_title,
            terms=Terms.model_validate(match),
            seats=match.seat_count,
            players=[Seat.of(seat) for seat in match.seats.all()],
            my_seat=own.position if own else None,
            seed_hash=match.seed_hash or None,
            ending=Ending(match.ending) if match.ending else None,
            annulled=match.annulled_at is not None,
        )


class Tables(Sent):
    tables: list[Table]
    next_page: int | None
