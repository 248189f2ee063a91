"""From settled matches to a tournament's standings."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile, groupby

from django.db.models import QuerySet

from games.engine import Controller, Ending
from games.models import Entry, Match, Placing, Season, Seat, Tournament
from games.ratings import parts_played

from . import news, scoring
from .locking import changed
from .scoring import Finish, Standing

Outcome = Placing.Outcome


def enter(match: Match, seats: Sequence[Seat]) -> None:
    """Record a match that is being settled. Whoever was away must check in to be seated again."""
    placings = list(match.placings.select_related("round").order_by("position"))
    if not placings:
        return
    tournament = _lock(placings[0])
    stopped = match.annulled_at or match.ending == Ending.ABORTED
    parts = () if stopped else parts_played.of_match(match)
    removed = tournament.entries.filter(status=Entry.Status.REMOVED).values_list("pk", flat=True)
    # A placing already has an outcome if its round gave up waiting for this match.
    for placing in match.placings.filter(outcome=""):
        seat = next(each for each in seats if each.position == placing.position)
        if stopped:
            placing.outcome = Outcome.VOID
        else:
            part = parts[seat.position]
            if not part.may_gain or placing.entry_id in removed or match.ending == Ending.ABANDONED:
                placing.outcome = Outcome.FORFEITED
            else:
                placing.outcome = Outcome.PLAYED if part.decided else Outcome.VOID
            if placing.outcome != Outcome.VOID:
                placing.place, placing.wins = seat.place, seat.wins or 0
            stood_in = seat.controller == Controller.STAND_IN and not seat.resigned
            if stood_in or (part.other_turns and not part.own_turns and not seat.resigned):
                _unseat(tournament, placing, seat.user_id)
        placing.save()
    changed(tournament.id)


def _unseat(tournament: Tournament, placing: Placing, user_id: int | None) -> None:
    present = tournament.entries.filter(pk=placing.entry_id, status=Entry.Status.PRESENT)
    if present.update(status=Entry.Status.EXPECTED) and user_id and not tournament.is_live:
        news.tell(tournament, news.Topic.UNSEATED, [user_id])


def take_back(match_id: str) -> None:
    placings = Placing.objects.filter(match=match_id)
    if placing := placings.select_related("round").first():
        tournament = _lock(placing)
        placings.update(outcome=Outcome.VOID, place=None, wins=0)
        news.tell(tournament, news.Topic.RESULT, rank_again(tournament))
        changed(tournament.id)


def placings_of(tournament: Tournament) -> QuerySet[Placing]:
    own = Placing.objects.filter(round__tournament=tournament).prefetch_related("round")
    return own.order_by("round__number", "table", "position")


def by_table(placings: Iterable[Placing]) -> list[list[Placing]]:
    return [list(table) for _, table in groupby(placings, lambda each: each.table_id)]


def finishes(table: Iterable[Placing]) -> list[Finish]:
    return [
        Finish(each.entry_id, each.place or 1, each.wins, each.outcome == Outcome.FORFEITED)
        for each in table
    ]


def standings(tournament: Tournament, tables: Iterable[list[Placing]]) -> list[Standing]:
    """Each `player` is an entry's id. Removed players are left out, but rivals keep their points.

    Only someone who has played a match to a result has a rank. The others keep their points, and
    their place in the order, so that nobody with fewer points gets a trophy in their stead. The
    exception is first place, which always goes to the best of those who have played.
    """
    settled = [table for table in tables if table[0].outcome]
    final = next((finishes(table) for table in settled if table[0].round.is_final), [])
    found = scoring.standings((finishes(t) for t in settled if not t[0].round.is_final), final)
    removed = tournament.entries.filter(status=Entry.Status.REMOVED).values_list("pk", flat=True)
    played = {p.entry_id for table in settled for p in table if p.outcome == Outcome.PLAYED}
    staying = [each for each in found if each.player not in removed]
    ranks = [each.rank for each in dropwhile(lambda each: each.player not in played, staying)]
    return [
        each._replace(rank=ranks.index(each.rank) + 1 if each.player in played else None)
        for each in staying
    ]


def store_ranks(tournament: Tournament) -> None:
    found = standings(tournament, by_table(placings_of(tournament)))
    tournament.entries.update(rank=None)  # Someone who has been removed is not among them.
    Entry.objects.bulk_update([Entry(pk=each.player, rank=each.rank) for each in found], ["rank"])
    Season.objects.holding(tournament).look_again()


def rank_again(tournament: Tournament) -> set[int | None]:
    """Call when something changes after the end. Returns the users whose trophy it has changed."""
    if not tournament.is_over:
        return set()
    podium = tournament.entries.filter(rank__lte=3).values_list("user", "rank")
    before = set(podium.all())
    store_ranks(tournament)
    return {user_id for user_id, _ in before ^ set(podium.all())}


def _lock(placing: Placing) -> Tournament:
    return Tournament.objects.select_for_update(no_key=True).get(pk=placing.round.tournament_id)
