"""The result of a table with real cards: who may send it in, and when it counts.

An organiser's word counts at once. What a player sends in is a *submission*, which counts once a
second player agrees, or nobody has disagreed for a while. Submissions that differ wait for an
organiser, and only an organiser can change a result that already counts.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games import clock
from games.engine.refusals import require
from games.matches.refusals import TournamentRefusal
from games.models import Action, Entry, Placing, RealTable, Tournament
from games.moderation import audit

from . import news, results
from .locking import locked
from .organising import is_run_by

TIME_TO_DISAGREE = timedelta(minutes=2)
LONGEST_OWED = timedelta(days=3)  # after which a table has no result

Outcome = Placing.Outcome


class Submission(NamedTuple):
    """Seat by seat. A place of None is for someone who left, or for all if there is no result."""

    places: list[int | None]
    wins: list[int] | None = None  # from a pad

    @classmethod
    def of(cls, places: Sequence[int | None], wins: Sequence[int] | None = None) -> "Submission":
        """Only the order of the places matters, so 1, 1, 2 is the same as 1, 1, 3."""
        order = sorted(place for place in places if place)
        ranks = [order.index(place) + 1 if place else None for place in places]
        return cls(ranks, None if wins is None else list(wins))

    @property
    def games_won(self) -> list[int]:
        """With no pad, all that is known is that a sole winner won a game."""
        alone = self.places.count(1) == 1
        return self.wins or [int(alone and place == 1) for place in self.places]


def seats_of(table: RealTable) -> list[Placing]:
    return list(table.placings.select_related("entry__user").order_by("position"))


def counted(seats: Sequence[Placing]) -> Submission | None:
    places = [each.place if each.outcome == Outcome.PLAYED else None for each in seats]
    return Submission.of(places) if seats[0].outcome else None


def submissions(seats: Sequence[Placing]) -> list[tuple[Submission, list[Entry]]]:
    """Each order that is waiting to count or to be settled, with the players who sent it."""
    found: dict[tuple[int | None, ...], tuple[Submission, list[Entry]]] = {}
    for seat in seats:
        if seat.submission:
            own = Submission(*seat.submission)
            known, senders = found.get(tuple(own.places), (own, []))
            found[tuple(own.places)] = (known if known.wins else own, [*senders, seat.entry])
    return list(found.values())


def is_disputed(seats: Sequence[Placing]) -> bool:
    orders = {tuple(Submission(*seat.submission).places) for seat in seats if seat.submission}
    return len(orders) + bool(seats[0].outcome) > 1


def owed(tournament: Tournament) -> QuerySet[RealTable]:
    unsettled = Placing.objects.filter(real_table=OuterRef("pk"), outcome="")
    return RealTable.objects.filter(Exists(unsettled), round__tournament=tournament)


def lapses_at(table: RealTable) -> datetime:
    return max(table.round.ends_at, table.created_at) + LONGEST_OWED


def may_send(table: RealTable, user: User) -> bool:
    own = table.placings.filter(entry__user=user).exclude(entry__status=Entry.Status.REMOVED)
    return own.exists() or is_run_by(table.round.tournament, user)


def takes_submissions(table: RealTable) -> bool:
    return not table.ruled and clock.now() < lapses_at(table)


def awaits_ruling(table: RealTable, seats: Sequence[Placing]) -> bool:
    """Whether an organiser may still give its result. After that it takes a correction."""
    has_none = seats[0].outcome == Outcome.VOID and not table.ruled
    return has_none or not seats[0].outcome or is_disputed(seats)


def send_in(
    table_id: str, user: User, places: Sequence[int | None], wins: Sequence[int] | None = None
) -> None:
    """`places` and `wins` are as a `Submission` has them. A repeat changes nothing."""
    tables = RealTable.objects.filter(pk=table_id).select_related("round")
    tournament_id = tables.values_list("round__tournament", flat=True).first()
    require(tournament_id, TournamentRefusal.CHANGED_MEANWHILE)
    with locked(tournament_id or "", even_if_over=True) as tournament:
        table = tables.first()
        require(table, TournamentRefusal.CHANGED_MEANWHILE)  # Its round has been taken back.
        assert table
        require(may_send(table, user), TournamentRefusal.NOT_AT_TABLE)
        require(not table.annulled_at, TournamentRefusal.MATCH_STOPPED)
        seats = seats_of(table)
        require(len(places) == len(wins or places) == len(seats), TournamentRefusal.NOBODY_PLACED)
        take = _take_ruling if is_run_by(tournament, user) else _take_submission
        take(tournament, table, seats, user, Submission.of(places, wins))


def _stands(seats: list[Placing], sent: Submission) -> bool:
    """Whether that order is the one that counts."""
    now = counted(seats)
    return now is not None and now.places in (sent.places, _without_removed(seats, sent).places)


def _take_ruling(
    tournament: Tournament, table: RealTable, seats: list[Placing], user: User, sent: Submission
) -> None:
    disputed, stands = is_disputed(seats), _stands(seats, sent)
    if stands and not disputed:
        return
    require(awaits_ruling(table, seats), TournamentRefusal.RESULT_IS_IN)
    if disputed or seats[0].outcome:
        table.ruled = True
        placed = zip(seats, sent.places, strict=True)
        order = "; ".join(f"{seat.entry.logged_name}: {place or '–'}" for seat, place in placed)
        detail = f"{tournament.id} {table} {order}"
        audit.record(user, Action.SETTLE_RESULT, user, detail=detail)
    if stands:
        sent = sent._replace(wins=[seat.wins for seat in seats])
    # Choosing a player's order keeps the games won that came with their pad.
    alike = (each.wins for each, _ in submissions(seats) if each.places == sent.places)
    _count(tournament, table, seats, sent._replace(wins=sent.wins or next(alike, None)))


def _take_submission(
    tournament: Tournament, table: RealTable, seats: list[Placing], user: User, sent: Submission
) -> None:
    own, was_disputed = next(s for s in seats if s.entry.user_id == user.pk), is_disputed(seats)
    before = own.submission and Submission(*own.submission)
    if _stands(seats, sent):
        own.submission = None
    else:
        require(takes_submissions(table), TournamentRefusal.RESULT_RULED)
        is_repeat = before and before.places == sent.places
        own.submission = list(sent._replace(wins=sent.wins or before.wins) if is_repeat else sent)
    own.save(update_fields=["submission"])
    if is_disputed(seats):
        table.counts_at = None
        if not was_disputed:
            helpers = tournament.entries.filter(helps=True).values_list("user", flat=True)
            news.tell(tournament, news.Topic.DISPUTED, [*tournament.organisers(), *helpers])
    elif not own.outcome:
        [(agreed, senders)] = submissions(seats)
        phones = sum(seat.entry.has_phone for seat in seats)
        if len(senders) >= min(phones, 2):
            _count(tournament, table, seats, agreed)
        elif agreed != before:  # A change gives the others their time again.
            table.counts_at = clock.now() + TIME_TO_DISAGREE
    table.save()


def _without_removed(seats: list[Placing], sent: Submission) -> Submission:
    placed = zip(seats, sent.places, strict=True)
    removed = Entry.Status.REMOVED
    return Submission.of([None if s.entry.status == removed else p for s, p in placed], sent.wins)


def _count(
    tournament: Tournament, table: RealTable, seats: list[Placing], sent: Submission
) -> None:
    sent = _without_removed(seats, sent)
    last = sum(map(bool, sent.places)) + 1
    for seat, place, wins in zip(seats, sent.places, sent.games_won, strict=True):
        if any(sent.places):
            seat.outcome = Outcome.PLAYED if place else Outcome.FORFEITED
            seat.place, seat.wins = place or last, wins
        else:
            seat.outcome, seat.place, seat.wins = Outcome.VOID, None, 0
        seat.submission = None
    Placing.objects.bulk_update(seats, ["outcome", "place", "wins", "submission"])
    table.counts_at = None
    table.save()
    news.tell(tournament, news.Topic.RESULT, results.rank_again(tournament))


def catch_up(tournament: Tournament) -> bool:
    """Count the submissions whose time has come, and give up on any table that is long overdue.

    Call with the tournament locked. Returns whether anything changed.
    """
    due = [t for t in owed(tournament).select_related("round") if _due_at(t) <= clock.now()]
    for table in due:
        seats = seats_of(table)
        waiting = submissions(seats)
        nothing = Submission([None] * len(seats))
        _count(tournament, table, seats, waiting[0][0] if len(waiting) == 1 else nothing)
    return bool(due)


def next_due(tournament: Tournament) -> datetime | None:
    return min(map(_due_at, owed(tournament).select_related("round")), default=None)


def _due_at(table: RealTable) -> datetime:
    return table.counts_at or lapses_at(table)


def annul(tournament_id: str, table_id: str) -> bool:
    """For a moderator. The table then has no result, for good. False if that was so already."""
    with locked(tournament_id, even_if_over=True) as tournament:
        if table := RealTable.objects.filter(pk=table_id, annulled_at=None).first():
            seats = seats_of(table)
            table.annulled_at = clock.now()
            _count(tournament, table, seats, Submission([None] * len(seats)))
    return table is not None
