"""Going over to real cards during a night, and putting one right after the Wi-Fi has failed.

The site runs on while nobody can reach it: matches time out, people are marked away, more rounds
are dealt, and it may end for want of players. An organiser can undo all of that afterwards.
But ratings are not in an organiser's gift, so a match that anyone saw through is never annulled,
and nor is a rated one of their own.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games import clock
from games.engine import Ending, Refused
from games.engine import commands as c
from games.engine.refusals import require
from games.matches import announce, play
from games.matches.breakdowns import passing_over_if_broken
from games.matches.refusals import TournamentRefusal
from games.models import Action, Entry, Match, Placing, RealTable, Round, Season, Tournament
from games.models.tournament import SOMEONE
from games.moderation import audit
from games.repair import salvage

from . import news, real_tables, results, running
from .locking import locked

ENDED = Tournament.CutShort.ENDED
PLAYED = Placing.Outcome.PLAYED
_WHERE = ("real_table_id", "table", "position")


def set_real_tables(tournament_id: str, count: int) -> None:
    """For the rounds still to come. Nobody is asked to agree, as anyone may sit out a round."""
    with locked(tournament_id) as tournament:
        require(tournament.rounds.exists(), TournamentRefusal.NOT_BEGUN)
        tournament.real_table_count = count


def may_mend(tournament: Tournament) -> bool:
    ended = tournament.ended_at
    return tournament.is_live and not (ended and clock.now() > ended + real_tables.LONGEST_OWED)


def was_finished(table: Sequence[Placing]) -> bool:
    """Whether its players saw it through, or have said how it went at a real table."""
    played = [each.outcome == PLAYED for each in table]
    if table[0].match_id:
        return all(played)
    return any(played) or any(each.submission for each in table)


def turnable(tournament: Tournament) -> QuerySet[Placing]:
    """Not a match that all its players saw through, nor one that a moderator has stopped."""
    online = results.placings_of(tournament).filter(match__isnull=False, match__annulled_at=None)
    cut_off = Placing.objects.filter(match=OuterRef("match")).exclude(outcome=PLAYED)
    return online.filter(Exists(cut_off)).exclude(match__ending=Ending.ABORTED)


def turn(tournament_id: str, match_ids: Collection[str], by: User) -> None:
    """Make those matches real tables, with the same seating. A repeat changes nothing."""
    own = Placing.objects.filter(round__tournament=tournament_id, match__in=match_ids)
    with _mending(tournament_id, own) as tournament:
        tables = results.by_table(turnable(tournament).filter(match__in=match_ids))
        for first, *_ in tables:
            real = first.round.real_tables.create(number=first.table)
            placings = Placing.objects.filter(match=first.match_id)
            placings.update(match=None, real_table=real, outcome="", place=None, wins=0)
            detail = f"{tournament.id} {real}"
            audit.record(by, Action.TURN_TO_REAL, by, detail=detail, match_id=first.table_id)
        if tables:
            _undo(tournament, tables, news.Topic.TURNED_TO_REAL, by)
            _go_on(tournament)


def why_it_stays(tournament: Tournament, latest: Round) -> TournamentRefusal | None:
    """Why the latest round cannot be taken back, if it cannot."""
    if not may_mend(tournament) or latest.number == 1 or tournament.cut_short == ENDED:
        return TournamentRefusal.TOO_LATE_TO_MEND
    tables = results.by_table(latest.placings.order_by("table"))
    return TournamentRefusal.ROUND_WAS_PLAYED if any(map(was_finished, tables)) else None


def take_back(tournament_id: str, round_id: int, by: User) -> None:
    """Forget the latest round, if no table finished it. An organiser then says when to deal."""
    own = Placing.objects.filter(round__tournament=tournament_id, round=round_id)
    with _mending(tournament_id, own) as tournament:
        latest, tables = tournament.rounds.last(), results.by_table(own.order_by("table"))
        if latest is None or not tables:
            return  # It is the second of two taps.
        require(latest.pk == round_id, TournamentRefusal.CHANGED_MEANWHILE)
        if refusal := why_it_stays(tournament, latest):
            raise Refused(refusal)
        audit.record(by, Action.TAKE_BACK_ROUND, by, detail=f"{tournament.id} {latest.number}")
        latest.delete()
        _undo(tournament, tables, news.Topic.TAKEN_BACK, by)
        running.wait_for_organiser(tournament)
        if real_tables.owed(tournament).exists():
            _go_on(tournament)


@contextmanager
def _mending(tournament_id: str, placings: QuerySet[Placing]) -> Iterator[Tournament]:
    """The matches are locked before the tournament, as they are in a settlement."""
    with transaction.atomic():
        matches = Match.objects.filter(pk__in=placings.values("match")).order_by("pk")
        list(matches.select_for_update(no_key=True).values_list("pk"))
        with locked(tournament_id, even_if_over=True) as tournament:
            require(may_mend(tournament), TournamentRefusal.TOO_LATE_TO_MEND)
            # Until a match is settled, it is not known who saw it through.
            unsettled = placings.filter(match__status=Match.Status.OVER, outcome="")
            require(not unsettled.exists(), TournamentRefusal.CHANGED_MEANWHILE)
            yield tournament


def _undo(tournament: Tournament, tables: list[list[Placing]], topic: news.Topic, by: User) -> None:
    """Call once those placings' matches are no longer the tournament's."""
    unplayed = (table for table in tables if all(each.outcome != PLAYED for each in table))
    for match_id in filter(None, (table[0].match_id for table in unplayed)):
        _stop(match_id, by)
    seated = tournament.entries.filter(pk__in=[p.entry_id for table in tables for p in table])
    seated.filter(status=Entry.Status.EXPECTED).update(status=Entry.Status.PRESENT)
    user_ids = set(seated.exclude(user=None).values_list("user", flat=True))
    news.tell(tournament, topic, user_ids - {by.pk})
    for user_id in user_ids:
        announce.user_changed(user_id)
    if tournament.cut_short == ENDED:
        news.tell(tournament, news.Topic.RESULT, results.rank_again(tournament))
    elif tournament.is_over:
        _reopen(tournament)


def _stop(match_id: str, by: User) -> None:
    """Each call is refused if the match has ended already."""
    if by.seats.filter(match=match_id, match__rated=True).exists():
        with suppress(Refused), passing_over_if_broken(match_id):
            play.call(match_id, c.EndAsItStands())
        return
    with suppress(Refused):
        salvage.abort(match_id)
    salvage.annul(match_id)


def _reopen(tournament: Tournament) -> None:
    tournament.status, tournament.ended_at = Tournament.Status.PLAYING, None
    tournament.cut_short = ""
    # Its people have gone home, so the next round waits for the organiser, however soon it is due.
    long_ago = clock.now() - running.GONE_HOME
    tournament.rounds.filter(ends_at__gt=long_ago).update(ends_at=long_ago)
    tournament.entries.update(rank=None)
    tournament.notifications.filter(topic=news.Topic.CALLED_OFF).delete()
    Season.objects.holding(tournament).look_again()


def _go_on(tournament: Tournament) -> None:
    """The latest round is opened again, so that it can wait for the results that are now owed."""
    latest = tournament.rounds.last()
    if latest and latest.closed and not tournament.is_over:
        tournament.rounds.filter(pk=latest.pk).update(closed=False)
        tournament.next_round_at = tournament.paused_until = None


def substitutes_for(table: RealTable) -> QuerySet[Entry]:
    """Whoever could have sat there in place of one of its players."""
    others = table.round.placings.all()
    spoken_for = others.filter(real_table=None) | others.exclude(outcome="")
    entries = table.round.tournament.entries.filter(SOMEONE, status__in=Entry.IN)
    free = entries.exclude(placings__in=spoken_for | table.placings.all())
    return free.none() if table.round.is_final else free.select_related("user").order_by("pk")


def swap(table: RealTable, leaver_id: int, comer_id: int) -> None:
    """Record that someone else sat in a player's place. If they had a place too, it is swapped."""
    with locked(table.round.tournament_id, even_if_over=True):
        if table.placings.filter(entry=comer_id).exists():
            return  # It is the second of two taps.
        seat = table.placings.filter(entry=leaver_id, outcome="").first()
        is_free = substitutes_for(table).filter(pk=comer_id).exists()
        require(seat and is_free, TournamentRefusal.CHANGED_MEANWHILE)
        assert seat
        other = table.round.placings.filter(entry=comer_id).first()
        if other:
            moved = {name: getattr(other, name) for name in _WHERE}
            Placing.objects.filter(pk=other.pk).update(**{n: getattr(seat, n) for n in _WHERE})
            Placing.objects.filter(pk=seat.pk).update(**moved)
        else:
            Placing.objects.filter(pk=seat.pk).update(entry=comer_id)
        changed = [table.pk, other.table_id if other else table.pk]
        Placing.objects.filter(real_table__in=changed).update(submission=None)  # They named others.
        RealTable.objects.filter(pk__in=changed).update(counts_at=None)
        both = Entry.objects.filter(pk__in=[leaver_id, comer_id]).exclude(user=None)
        for user_id in both.values_list("user", flat=True):
            announce.user_changed(user_id)
