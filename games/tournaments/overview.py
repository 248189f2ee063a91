"""A tournament's entrants, tables and standings, read together for its pages, files and API."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from games import clock
from games.models import Entry, Placing, Round, Seat, Tournament

from . import corrected, real_tables, results, scoring, terms


class Score(NamedTuple):
    placing: Placing
    seats: int
    points: float | None  # None in a final, and until the match is settled


class Row(NamedTuple):
    rank: int | None  # None until they have played a match to a result
    entry: Entry
    points: float
    wins: int
    rivals: float
    final: Placing | None
    by_hand: bool  # Some result of theirs was entered by hand.

    @property
    def won_the_final(self) -> bool:
        final = self.final
        return bool(
            final and final.outcome == Placing.Outcome.PLAYED and self.rank == final.place == 1
        )


class Table(NamedTuple):
    number: int
    id: str  # of its match, or of the real table
    settled: bool
    entries: list[Entry]
    placings: list[Placing]

    @property
    def is_real(self) -> bool:
        return self.placings[0].real_table_id is not None

    @property
    def match_id(self) -> str:
        """It is empty at a real table."""
        return self.placings[0].match_id or ""

    @property
    def round(self) -> Round:
        return self.placings[0].round

    @property
    def is_submitted(self) -> bool:
        return any(each.submission for each in self.placings)

    @property
    def is_disputed(self) -> bool:
        return real_tables.is_disputed(self.placings)


@dataclass(frozen=True, eq=False)
class Overview:
    tournament: Tournament
    entries: list[Entry]
    round: Round | None  # the latest
    tables: list[Table]  # that round's
    owed: list[Table]  # the real tables of any round whose result is awaited or disputed
    rows: list[Row]
    scores: dict[int, list[Score]]  # by entry
    resigned: frozenset[int | None]  # the ids of users who have left a table that plays on
    corrections: tuple[corrected.Shown, ...]

    @cached_property
    def terms(self) -> dict[str, object]:
        return terms.of(self.tournament)

    @cached_property
    def terms_mark(self) -> str:
        return terms.mark(self.tournament)

    @cached_property
    def tables_mark(self) -> str:
        return terms.tables_mark(self.tournament)

    @cached_property
    def entered(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_in and not entry.is_deleted]

    @cached_property
    def present(self) -> int:
        return sum(entry.status == Entry.Status.PRESENT for entry in self.entered)

    @cached_property
    def is_mixed(self) -> bool:
        """Whether the next round may have both real and online tables."""
        tournament = self.tournament
        if tournament.is_over or not self.has_next:
            return False
        if tournament.is_all_real:
            return any(entry.in_person is False for entry in self.entered)
        return bool(tournament.real_table_count) or not all(e.has_phone for e in self.entered)

    @property
    def in_round(self) -> bool:
        return self.round is not None and not self.round.closed

    @property
    def awaits_results(self) -> bool:
        return not all(table.settled for table in self.owed)

    @property
    def rounds_dealt(self) -> int:
        return self.round.number if self.round else 0

    @property
    def next_number(self) -> int:
        return self.rounds_dealt + 1

    @property
    def final_is_next(self) -> bool:
        return self.next_number > self.tournament.round_count

    @property
    def has_next(self) -> bool:
        return self.next_number <= self.tournament.round_count + self.tournament.has_final

    @property
    def may_hold(self) -> bool:
        """Whether a round is to come that would be dealt without anyone pressing Start."""
        return self.has_next and (self.in_round or self.tournament.next_round_at is not None)

    @property
    def held_until(self) -> datetime | None:
        until = self.tournament.paused_until
        return until if self.may_hold and until and until > clock.now() else None

    @property
    def ranked(self) -> list[Row]:
        return [row for row in self.rows if row.rank]

    @property
    def podium(self) -> list[Row]:
        return [row for row in self.ranked if row.rank in (1, 2, 3) and self.tournament.is_over]

    def entry_of(self, user_id: int) -> Entry | None:
        return self._entries.get(user_id)

    def row_of(self, user_id: int) -> Row | None:
        return self._rows.get(user_id)

    def table_of(self, user_id: int) -> Table | None:
        """The one that they are playing at now."""
        return self._tables.get(user_id)

    @cached_property
    def _entries(self) -> dict[int | None, Entry]:
        return {entry.user_id: entry for entry in self.entries}

    @cached_property
    def _rows(self) -> dict[int | None, Row]:
        return {row.entry.user_id: row for row in self.rows}

    @cached_property
    def _tables(self) -> dict[int | None, Table]:
        playing = (
            (e, t) for t in self.tables if self.in_round and not t.settled for e in t.entries
        )
        return {
            e.user_id: t
            for e, t in playing
            if e.user_id and e.status != Entry.Status.REMOVED and e.user_id not in self.resigned
        }


def of(tournament: Tournament) -> Overview:
    # The placings are read before the entries, so that each placing's entry is among them.
    tables = results.by_table(results.placings_of(tournament))
    entries = tournament.entries.select_related("user").order_by("pk").in_bulk()
    latest = tables[-1][0].round if tables else None
    playing = [table[0].match_id for table in tables if table[0].match_id and not table[0].outcome]
    finalists = {p.entry_id: p for table in tables for p in table if p.round.is_final}
    scores = defaultdict(list)
    for table in tables:
        counts = table[0].outcome and not table[0].round.is_final
        earned = scoring.points(results.finishes(table)) if counts else {}
        for placing in table:
            points = float(earned[placing.entry_id]) if counts else None
            scores[placing.entry_id].append(Score(placing, len(table), points))
    seated = [
        Table(t[0].table, t[0].table_id, bool(t[0].outcome), [entries[p.entry_id] for p in t], t)
        for t in tables
    ]
    return Overview(
        tournament,
        [entry for pk, entry in entries.items() if pk in scores or not _stays_away(entry)],
        latest,
        [table for table in seated if table.round == latest],
        [table for table in seated if table.is_real and (not table.settled or table.is_submitted)],
        [
            Row(
                each.rank,
                entries[each.player],
                float(each.points),
                each.wins,
                float(each.rivals),
                finalists.get(each.player),
                any(s.placing.real_table_id and s.placing.outcome for s in scores[each.player]),
            )
            for each in results.standings(tournament, tables)
        ],
        dict(scores),
        frozenset(
            Seat.objects.filter(match__in=playing, resigned=True).values_list("user", flat=True)
        ),
        corrected.of(tournament=tournament) if tables else (),
    )


def _stays_away(entry: Entry) -> bool:
    """Hundreds of a club's members may have said that they are not coming."""
    has_answered = entry.user_id and entry.member_id
    return bool(has_answered and entry.status == Entry.Status.OUT and not entry.helps)
