"""Correcting the placings at one table. The match, its record and its ratings are left alone."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Sanction, User
from games import clock
from games.engine import Ending
from games.engine.refusals import Refused, require
from games.matches.refusals import TournamentRefusal
from games.models import Action, Correction, Entry, Match, Placing, RealTable, Tournament
from games.moderation import audit
from games.people import chat
from games.ratings import parts_played

from . import news, real_tables, results
from .locking import locked

MOST = 100  # for one tournament, whose page lists them all

Outcome = Placing.Outcome


class Result(NamedTuple):
    """What a placing holds."""

    outcome: str
    place: int | None
    wins: int

    def __str__(self) -> str:
        """For a spreadsheet and the audit log, which are not translated."""
        return str(self.counted_place or self.outcome)

    @property
    def counted_place(self) -> int | None:
        return self.place if self.outcome == Outcome.PLAYED else None


class Line(NamedTuple):
    placing: Placing
    as_played: Result
    may_be_placed: bool
    wins: int  # that count if they are placed

    @property
    def result(self) -> Result:
        return Result(self.placing.outcome, self.placing.place, self.placing.wins)


class Sheet(NamedTuple):
    """One table's results, seat by seat, and what may be done to them."""

    table: Match | RealTable
    lines: list[Line]
    corrections: int  # so far
    refusal: TournamentRefusal | None

    @property
    def is_as_played(self) -> bool:
        as_played = _as_scored([line.as_played for line in self.lines])
        return _as_scored([line.result for line in self.lines]) == as_played


def sheet_of(table_id: str) -> Sheet:
    if real := RealTable.objects.filter(pk=table_id).first():
        return _sheet_of_real(real)
    match = Match.objects.without_secrets().get(pk=table_id)
    placings = list(match.placings.select_related("round", "entry__user").order_by("position"))
    if match.annulled_at or match.ending == Ending.ABORTED:
        return _closed(match, placings, TournamentRefusal.MATCH_STOPPED)
    if not match.settled_at:
        return _closed(match, placings, TournamentRefusal.NO_RESULT_YET)
    parts = parts_played.of_match(match)
    if not parts[0].under_way:
        return _closed(match, placings, TournamentRefusal.HARDLY_PLAYED)
    made = list(match.corrections.order_by("pk"))
    barring = Sanction.objects.barring(clock.now()).filter(user__seats__match=match)
    barred = set(barring.values_list("user", flat=True))
    lines = []
    for placing, part in zip(placings, parts, strict=True):
        now = Result(placing.outcome, placing.place, placing.wins)
        as_played = Result(*made[0].before[placing.position]) if made else now
        # Someone who lost their place by being removed or banned does not get it back this way.
        in_good_standing = not (
            placing.entry.status == Entry.Status.REMOVED or placing.entry.user_id in barred
        )
        has_played = part.played and part.own_turns > 0
        is_placed = Outcome.PLAYED in (now.outcome, as_played.outcome)
        wins = part.own_wins if part.other_wins else as_played.wins
        lines.append(Line(placing, as_played, is_placed or (has_played and in_good_standing), wins))
    return Sheet(match, lines, len(made), None)


def _sheet_of_real(table: RealTable) -> Sheet:
    placings = real_tables.seats_of(table)
    if table.annulled_at:
        return _closed(table, placings, TournamentRefusal.MATCH_STOPPED)
    if not placings[0].outcome:
        return _closed(table, placings, TournamentRefusal.NO_RESULT_YET)
    made, lines = list(table.corrections.order_by("pk")), []
    for placing in placings:
        now = Result(placing.outcome, placing.place, placing.wins)
        first = Result(*made[0].before[placing.position]) if made else now
        is_placed = Outcome.PLAYED in (now.outcome, first.outcome)
        may_be_placed = is_placed or placing.entry.status != Entry.Status.REMOVED
        lines.append(Line(placing, first, may_be_placed, first.wins))
    return Sheet(table, lines, len(made), None)


def _closed(table: Match | RealTable, placings: list[Placing], why: TournamentRefusal) -> Sheet:
    lines = [Line(p, Result(p.outcome, p.place, p.wins), False, 0) for p in placings]
    return Sheet(table, lines, table.corrections.count(), why)


def correct(
    table_id: str,
    places: Sequence[int | None] | None,
    author: User,
    reason: str,
    seen: int | None = None,
) -> None:
    """`places` has one for each seat, or None for no points. With none, the match's own stand.

    `seen` is how many corrections the table had when the author looked.
    """
    require(not chat.is_muted(author), chat.ChatRefusal.MUTED)
    placings = Placing.objects.filter(Q(match=table_id) | Q(real_table=table_id))
    tournament_id = placings.values_list("round__tournament", flat=True).first()
    require(tournament_id, TournamentRefusal.CHANGED_MEANWHILE)
    with locked(tournament_id or "", even_if_over=True) as tournament:
        require(placings.exists(), TournamentRefusal.CHANGED_MEANWHILE)  # It has been replaced.
        sheet = sheet_of(table_id)  # An annulment takes this lock too, so it is seen or follows.
        if sheet.refusal:
            raise Refused(sheet.refusal)
        after = [e.as_played for e in sheet.lines] if places is None else _placed(sheet, places)
        is_stale = seen not in (None, sheet.corrections)
        if _as_scored(after) == _as_scored([line.result for line in sheet.lines]):
            require(is_stale, TournamentRefusal.NOTHING_CORRECTED)
            return  # It is the second of two taps.
        require(not is_stale, TournamentRefusal.CHANGED_MEANWHILE)
        require(tournament.corrections.count() < MOST, TournamentRefusal.TOO_MANY_CORRECTIONS)
        _store(tournament, sheet, after, author, reason)


def _store(
    tournament: Tournament, sheet: Sheet, after: list[Result], author: User, reason: str
) -> None:
    placings = [line.placing for line in sheet.lines]
    seated = {placing.entry.user_id for placing in placings}
    correction = tournament.corrections.create(
        match_id=placings[0].match_id,
        real_table_id=placings[0].real_table_id,
        author=author,
        at_own_table=author.pk in seated,
        reason=reason,
        before=[line.result for line in sheet.lines],
        after=after,
        created_at=clock.now(),
    )
    for placing, result in zip(placings, after, strict=True):
        placing.outcome, placing.place, placing.wins = result
    Placing.objects.bulk_update(placings, Result._fields)
    if isinstance(sheet.table, RealTable):  # This also settles any disagreement.
        sheet.table.ruled = True
        sheet.table.save()
        sheet.table.placings.update(submission=None)
    _log(correction, author, placings)
    readers = seated | results.rank_again(tournament) | {tournament.organiser_id}
    news.tell(tournament, news.Topic.CORRECTED, readers - {author.pk})


def _placed(sheet: Sheet, places: Sequence[int | None]) -> list[Result]:
    """Only their order matters, so 1, 1, 2 is stored as 1, 1, 3."""
    order = sorted(place for place in places if place)
    require(order, TournamentRefusal.NOBODY_PLACED)
    found, wins = [], [line.wins for line in sheet.lines]
    if isinstance(sheet.table, RealTable) and sum(wins) <= 1:  # The one game goes with first place.
        wins = real_tables.Submission.of(places).games_won
    for line, place, won in zip(sheet.lines, places, wins, strict=True):
        require(line.may_be_placed or not place, TournamentRefusal.DID_NOT_PLAY)
        if place:
            found.append(Result(Outcome.PLAYED, order.index(place) + 1, won))
        else:
            found.append(Result(Outcome.FORFEITED, len(order) + 1, won))
    return found


def _as_scored(table: list[Result]) -> list[tuple[str, int]]:
    """A match's own places count those who forfeited, and a correction's do not."""
    order = sorted(result.counted_place for result in table if result.counted_place)
    return [(r.outcome, order.index(r.counted_place) if r.counted_place else 0) for r in table]


def _log(correction: Correction, author: User, placings: list[Placing]) -> None:
    moves = "; ".join(
        f"{placing.entry.logged_name}: {old} → {new}"
        for placing, old, new in zip(placings, correction.before, correction.after, strict=True)
    )
    detail = f"{correction.tournament_id} {moves}"
    # It goes on the author's record, where a moderator who has a report of them will see it.
    action, match_id = Action.CORRECT_RESULT, correction.match_id or ""
    audit.record(author, action, author, correction.reason, detail=detail, match_id=match_id)
