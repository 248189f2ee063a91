"""Doing whatever a tournament has due. Running it twice, or late, is harmless."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from accounts.models import Sanction, User
from games import background, clock
from games.engine import Refused
from games.engine import commands as c
from games.matches import announce, jobs, outages, play
from games.matches.breakdowns import passing_over_if_broken
from games.models import Match, Placing, RealTable, Round, Tournament
from games.models.tournament import TOO_LATE

from . import dealing, in_person, news, organising, real_tables, results, series, stopping
from .entering import fewest_for

BREAK = timedelta(seconds=30)  # between rounds
# How long a round waits for enough players before the tournament is ended, by `is_live`.
PATIENCE = {True: timedelta(minutes=30), False: timedelta(days=7)}
# A broken match that is still unsettled this long after its round's cap counts as void.
UNSETTLED = timedelta(minutes=2)
# When real tables' results come this long after their cap, people may have gone home. The next
# round then waits as long again for the organiser to start it, and the tournament ends otherwise.
GONE_HOME = timedelta(hours=1)
AGAIN = timedelta(seconds=2)  # between looks at a round that is past its cap, or stopped


def sweep() -> None:
    if not outages.ongoing():
        for pk in Tournament.objects.filter(due_at__lte=clock.now()).values_list("pk", flat=True):
            background.enqueue(jobs.RUN_TOURNAMENT, pk)


def run(tournament_id: str) -> None:
    if outages.ongoing():  # it stays due, and its round is given the time back
        return
    now = clock.now()
    due = Tournament.objects.filter(pk=tournament_id, due_at__lte=now)
    # Late matches are ended before the tournament is locked. A settlement locks its match and
    # then the tournament, so the opposite order here could deadlock.
    late = Match.objects.filter(
        status=Match.Status.PLAYING,
        placings__round__tournament__in=due,
        placings__round__ends_at__lte=now,
    )
    for match_id in set(late.values_list("pk", flat=True)):
        with suppress(Refused), passing_over_if_broken(match_id):
            play.call(match_id, c.EndAsItStands())
    stopping.pass_on(tournament_id)
    with transaction.atomic():
        if tournament := due.select_for_update(no_key=True).first():
            before, status = _shown(tournament), tournament.status
            open_round = tournament.rounds.filter(closed=False)
            at_cap = open_round.filter(ends_at=tournament.due_at or now).exists()
            counted = real_tables.catch_up(tournament)
            looks = (
                None if tournament.is_over else _move_on(tournament, now),
                real_tables.next_due(tournament),
            )
            tournament.due_at = min(filter(None, looks), default=None)
            tournament.save()
            if tournament.series_id and tournament.status != status:
                series.carry_on(tournament)
            if at_cap or counted or _shown(tournament) != before:
                announce.tournament_changed(tournament_id)


def _shown(tournament: Tournament) -> tuple[object, ...]:
    rounds = list(tournament.rounds.values_list("closed"))
    deal, look = tournament.next_round_at, tournament.due_at
    waits_for_players = bool(deal and look and look > deal)
    return (tournament.status, deal, tournament.paused_until, rounds, waits_for_players)


def _move_on(tournament: Tournament, now: datetime) -> datetime | None:
    """Returns when to look again, or None if only a real table's result can move it on."""
    last = tournament.rounds.last()
    if last and not last.closed:
        if _matches_play_on(last, now):
            return now + AGAIN if last.stopped_until else max(last.ends_at, now + AGAIN)
        if _waits_for_results(tournament, last, now):
            return last.stopped_until or (last.ends_at if now < last.ends_at else None)
        _close(tournament, last, now)
    number = (last.number if last else 0) + 1
    if number > tournament.round_count + tournament.has_final:
        return _finish(tournament)
    if _is_too_late(tournament, now):
        return _finish(tournament, Tournament.CutShort.MISSED)
    if held := tournament.paused_until:
        if now < held:
            return held
        tournament.paused_until = None
        if tournament.next_round_at:
            tournament.next_round_at = max(tournament.next_round_at, now + BREAK)
    if tournament.next_round_at is None:
        if last:
            return _finish(tournament, Tournament.CutShort.ENDED)
        expiry = (tournament.edited_at or tournament.created_at) + organising.LONGEST_WAIT
        if now < expiry and _may_be_started(tournament):
            return expiry
        return _finish(tournament, Tournament.CutShort.NEVER_STARTED)
    if now < tournament.next_round_at:
        return tournament.next_round_at
    return _deal_or_wait(tournament, number, tournament.next_round_at)


def _is_too_late(tournament: Tournament, now: datetime) -> bool:
    due = tournament.next_round_at
    if due is None or not tournament.is_live:
        return False
    return now > max(due, tournament.paused_until or due) + TOO_LATE


def _may_be_started(tournament: Tournament) -> bool:
    """False once its organiser and all its helpers have been deleted or banned."""
    helpers = tournament.entries.filter(helps=True).values("user")
    in_charge = User.objects.filter(Q(pk__in=tournament.organisers()) | Q(pk__in=helpers))
    bans = Sanction.objects.banning(clock.now())
    return in_charge.filter(is_active=True).exclude(pk__in=bans.values("user")).exists()


def _matches_play_on(current: Round, now: datetime) -> bool:
    unsettled = current.placings.filter(outcome="", real_table=None)
    if now >= current.ends_at + UNSETTLED:
        unsettled.filter(match__breakdown__isnull=False).update(outcome=Placing.Outcome.VOID)
    return unsettled.exists()


def _waits_for_results(tournament: Tournament, current: Round, now: datetime) -> bool:
    """An organiser can go on without them, but the final and the last standings need them all."""
    owed = real_tables.owed(tournament)
    if tournament.cut_short:
        return False
    if current.number >= tournament.round_count:
        return owed.exists()
    return not _is_hurried(tournament, now) and owed.filter(round=current).exists()


def _is_hurried(tournament: Tournament, now: datetime) -> bool:
    """Whether the organiser has asked for the next round, while this one is open."""
    return tournament.next_round_at is not None and not _is_too_late(tournament, now)


def _close(tournament: Tournament, current: Round, now: datetime) -> None:
    current.closed = True
    current.save(update_fields=["closed"])
    # A long outage moves the round's end on, but leaves the next round overdue.
    is_late = tournament.is_live and now >= current.ends_at + GONE_HOME
    is_late |= _is_too_late(tournament, now)
    by_hand = RealTable.objects.filter(round__tournament=tournament)
    if is_late and not _is_hurried(tournament, now) and by_hand.exists():
        wait_for_organiser(tournament)
        return
    if stopping.is_waiting_for_organiser(current) and not tournament.next_round_at:
        tournament.paused_until = current.stopped_until  # Its last players resigned meanwhile.
    tournament.next_round_at = tournament.next_round_at or now + BREAK


def wait_for_organiser(tournament: Tournament) -> None:
    tournament.next_round_at, tournament.paused_until = None, clock.now() + GONE_HOME


def _deal_or_wait(tournament: Tournament, number: int, since: datetime) -> datetime | None:
    entries = dealing.present(tournament)
    if number > tournament.round_count:
        entries = dealing.contenders(tournament, entries)
        if in_person.are_apart(entries):
            return _finish(tournament, Tournament.CutShort.APART)
    stranded = in_person.forecast(tournament, entries, number).stranded
    seated = [entry for entry in entries if entry not in stranded]
    if len(entries) < fewest_for(number) or not seated:
        limit = since + PATIENCE[tournament.is_live]
        return limit if clock.now() < limit else _finish(tournament, Tournament.CutShort.TOO_FEW)
    dealing.deal(tournament, number, seated)
    tournament.status, tournament.next_round_at = Tournament.Status.PLAYING, None
    tournament.began_at = tournament.began_at or min(since, tournament.starts_at or since)
    return clock.now() + tournament.cap


def _finish(tournament: Tournament, cut_short: str = "") -> datetime | None:
    is_owed = real_tables.owed(tournament).exists()
    if is_owed and not tournament.cut_short:
        return None  # Only an organiser ends it with results still to come.
    tournament.cut_short = cut_short or tournament.cut_short
    tournament.status, tournament.ended_at = Tournament.Status.OVER, clock.now()
    tournament.next_round_at = tournament.paused_until = None
    results.store_ranks(tournament)
    if not (is_owed or tournament.entries.exclude(rank=None).exists()):
        # Members who have yet to answer need not hear that nobody came.
        is_ahead = (
            tournament.cut_short == Tournament.CutShort.ENDED and not tournament.rounds.exists()
        )
        asked = news.members(tournament) - news.declined(tournament) if is_ahead else set()
        news.tell(tournament, news.Topic.CALLED_OFF, news.concerned(tournament) | asked)
    elif not tournament.is_live:  # a live tournament's players have just watched it end
        news.tell(tournament, news.Topic.RESULT)
    return None
