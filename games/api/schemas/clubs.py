"""Clubs and their seasons, to read."""

from datetime import date
from typing import Literal, Self, cast

from games import models
from games.seasons import tables

from . import Sent

Joining = Literal["open", "request", "code"]
Role = Literal["owner", "organiser", "member"]


class Club(Sent):
    id: str
    name: str
    joining: Joining
    about: str | None
    """Null, as are the fields below, for a private club that you are not in."""
    time_zone: str | None
    closed: bool | None

    @classmethod
    def of(cls, club: models.Club, is_readable: bool = True) -> Self:
        return cls(
            id=club.id,
            name=club.shown_name,
            joining=cast(Joining, club.joining),
            about=club.shown_about if is_readable else None,
            time_zone=(club.time_zone or "UTC") if is_readable else None,
            closed=club.closed_at is not None if is_readable else None,
        )


class Clubs(Sent):
    clubs: list[Club]
    next_page: int | None


class _Person(Sent):
    member_id: int
    """The same from night to night, with or without an account."""
    name: str
    user_id: int | None
    entered_by_name: bool
    """An organiser typed their name, and they have no account."""


def _person(member: models.Member) -> _Person:
    return _Person(
        member_id=member.pk,
        name=member.name,
        user_id=member.user_id,
        entered_by_name=bool(member.typed_name),
    )


class Member(_Person):
    role: Role

    @classmethod
    def of(cls, member: models.Member) -> Self:
        return cls(**dict(_person(member)), role=cast(Role, member.role))


class Members(Sent):
    members: list[Member]
    next_page: int | None


class SeasonSummary(Sent):
    id: int
    club_id: str
    name: str
    first_day: date
    last_day: date
    """Both days count, in the club's time zone."""
    best: int
    """How many of each player's nights count."""
    is_over: bool
    """Then whoever has rank 1 is its champion."""

    @classmethod
    def of(cls, season: models.Season) -> "SeasonSummary":
        return SeasonSummary.model_validate(season).model_copy(update={"name": season.shown_name})


class Seasons(Sent):
    seasons: list[SeasonSummary]
    next_page: int | None


class SeasonNight(Sent):
    tournament_id: str
    day: date
    place: int
    players: int
    points: float
    counts: bool
    """Whether it is among their best."""


class SeasonRow(_Person):
    rank: int
    points: float
    moved: int | None
    """Places gained in the last week of play. Null if they had no place before it."""
    nights: list[SeasonNight]
    """Earliest first."""

    @classmethod
    def of(cls, table: tables.Table, row: tables.Row) -> Self:
        nights = [
            SeasonNight(
                tournament_id=line.night.id,
                day=line.night.day,
                place=line.score.place,
                players=line.score.players,
                points=float(line.score.points),
                counts=line.counts,
            )
            for line in table.lines_of(row.member.pk)
        ]
        person = dict(_person(row.member))
        return cls(
            **person, rank=row.rank, points=float(row.points), moved=row.moved, nights=nights
        )


class Season(SeasonSummary):
    rows: list[SeasonRow]
    """Best first."""
    next_page: int | None
