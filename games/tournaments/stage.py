"""Where a tournament stands, in the words that its page, the TV and a link's preview share."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import clock
from games.models import Tournament

from .entering import fewest_for
from .overview import Overview
from .running import PATIENCE
from .stopping import is_waiting_for_organiser

CutShort = Tournament.CutShort


class Stage(NamedTuple):
    name: str
    note: str = ""
    next_event: str = ""  # what happens at `until`
    until: datetime | None = None


def of(overview: Overview) -> Stage:
    tournament, current = overview.tournament, overview.round
    if tournament.is_over:
        return Stage(_ending(overview), _why_cut_short(overview))
    due, held = tournament.next_round_at, overview.held_until
    on_hold = _("The next round is on hold.") if held else ""
    owed = _("Waiting for the real tables’ results.")
    if current and overview.in_round:
        name = _round_name(tournament, current.number)
        if is_stopped(overview):
            note = _("The organiser has stopped the clocks.")
            return Stage(name, note, _("Play goes on at the latest"), current.stopped_until)
        if not overview.awaits_results:
            return Stage(name, on_hold, _("Ends at the latest"), current.ends_at)
        if clock.now() < current.ends_at and not all(table.settled for table in overview.tables):
            return Stage(name, on_hold, _("Time is up"), current.ends_at)
        return Stage(name, f"{owed} {on_hold}".strip())
    name = pgettext("a tournament", "Waiting for players")
    if current:
        name = _("Next: {round}").format(round=_round_name(tournament, overview.next_number))
    if due is None:
        note, end = _("It starts when the organiser says."), tournament.paused_until
        return Stage(name, note, _("Ends unless it is started"), end if current else None)
    if held and held > due:
        return Stage(name, on_hold, _("Starts by itself at the latest"), held)
    if due <= clock.now() and overview.awaits_results:
        return Stage(name, owed)
    if due <= clock.now() and overview.present < fewest_for(overview.next_number):
        event = _("Ends unless more come back") if current else _("Called off unless more come")
        limit = due + PATIENCE[tournament.is_live]
        return Stage(name, _("Too few players have checked in."), event, limit)
    return Stage(name, "", _("Start time"), due)


def is_stopped(overview: Overview) -> bool:
    current = overview.round
    return current is not None and not current.closed and is_waiting_for_organiser(current)


def _round_name(tournament: Tournament, n: int) -> str:
    if n > tournament.round_count:
        return _("The final")
    return _("Round {n} of {rounds}").format(n=n, rounds=tournament.round_count)


def _ending(overview: Overview) -> str:
    if overview.ranked:
        return _("The tournament is over.")
    return _("It ended with no result.") if overview.round else _("It was called off.")


def _why_cut_short(overview: Overview) -> str:
    match overview.tournament.cut_short:
        case CutShort.ENDED if overview.round:
            return _("It was ended early.")
        case CutShort.TOO_FEW if overview.round:
            return _("Too few players were left for another round.")
        case CutShort.TOO_FEW:
            return _("Too few players came.")
        case CutShort.NEVER_STARTED:
            return _("Nobody started it.")
        case CutShort.APART:
            return _("The finalists were not all in one place, so points decide.")
        case CutShort.MISSED:
            return _("The site was down when a round was due.")
    return ""
