"""Tournaments, to read."""

from datetime import datetime
from typing import Literal, Self, cast

from games import models
from games.tournaments.corrected import Shown
from games.tournaments.overview import Overview

from . import Sent

Status = Literal["open", "playing", "over"]


class TournamentSummary(Sent):
    id: str
    title: str
    status: Status
    starts_at: datetime | None
    """Null if it starts when the organiser says."""
    rounds: int
    """Not counting a final."""
    has_final: bool
    cut_short: str | None
    """Why it ended early: `ended`, `too_few`, `never_started`, `missed` or `apart`."""
    club_id: str | None
    members_only: bool
    series_id: int | None
    """Every week of a weekly tournament has the same."""
    real_tables: int
    """How many tables of each round are planned for real cards. 100 means all."""

    @classmethod
    def of(cls, tournament: models.Tournament) -> "TournamentSummary":
        return TournamentSummary(
            id=tournament.id,
            title=tournament.shown_title,
            status=cast(Status, tournament.status),
            starts_at=tournament.starts_at,
            rounds=tournament.round_count,
            has_final=tournament.has_final,
            cut_short=tournament.cut_short or None,
            club_id=tournament.club_id,
            members_only=tournament.members_only,
            series_id=tournament.series_id,
            real_tables=tournament.real_table_count,
        )


class Tournaments(Sent):
    tournaments: list[TournamentSummary]
    next_page: int | None


class TournamentResult(Sent):
    round: int
    is_final: bool
    """Finalists rank above everyone else, by how the final went."""
    table_id: str
    outcome: str | None
    """`played`, `forfeited` (whatever the place) or `void`. Null until the match is scored."""
    place: int | None
    points: float | None
    """Null in a final, and until the match is scored."""
    corrected: bool
    """An organiser has corrected this table, so `place` may differ from the match's own."""
    entered_by_hand: bool
    """The table has real cards, so there is no match at its `table_id`."""


class CorrectedPlace(Sent):
    name: str
    user_id: int | None
    before: int | None
    after: int | None
    """Each is null for a forfeit, and at a table with no result."""


class TournamentCorrection(Sent):
    round: int
    table_id: str
    by: str
    """Empty once their account is deleted."""
    at_own_table: bool
    reason: str
    """Empty if it was removed, and while its author is muted."""
    places: list[CorrectedPlace]

    @classmethod
    def of(cls, shown: Shown) -> Self:
        return cls(
            round=shown.round,
            table_id=shown.table_id,
            by=shown.author,
            at_own_table=shown.at_own_table,
            reason=shown.reason,
            places=[
                CorrectedPlace(
                    name=move.name,
                    user_id=move.user_id,
                    before=move.before.counted_place,
                    after=move.after.counted_place,
                )
                for move in shown.moves
            ],
        )


class TournamentPlayer(Sent):
    name: str
    user_id: int | None
    member_id: int | None
    """At a club's night, who they are in its seasons."""
    entered_by_name: bool
    """An organiser typed their name, and they have no account."""
    rank: int | None
    """Null until they have played a match to a result."""
    points: float
    results: list[TournamentResult]


class Tournament(TournamentSummary):
    players: list[TournamentPlayer]
    """Best first."""
    corrections: list[TournamentCorrection]
    """Oldest first."""
    held_until: datetime | None
    """While the next round is on hold."""

    @classmethod
    def of_overview(cls, overview: Overview) -> Self:
        rows = {row.entry: row for row in overview.rows}
        corrected = {each.table_id for each in overview.corrections}
        players = [
            TournamentPlayer(
                name=entry.name,
                user_id=entry.user_id,
                member_id=entry.member_id,
                entered_by_name=entry.is_by_name,
                rank=rows[entry].rank if entry in rows else None,
                points=rows[entry].points if entry in rows else 0,
                results=[
                    TournamentResult(
                        round=placing.round.number,
                        is_final=placing.round.is_final,
                        outcome=placing.outcome or None,
                        table_id=placing.table_id,
                        place=placing.place,
                        points=points,
                        corrected=placing.table_id in corrected,
                        entered_by_hand=placing.real_table_id is not None,
                    )
                    for placing, _, points in overview.scores.get(entry.pk, ())
                ],
            )
            for entry in dict.fromkeys([*rows, *overview.entered])
        ]
        return cls(
            **dict(cls.of(overview.tournament)),
            players=players,
            corrections=[TournamentCorrection.of(each) for each in overview.corrections],
            held_until=overview.held_until,
        )
