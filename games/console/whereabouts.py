"""Who is missing or has a poor line, and how far each table has got.

A table is read only as a spectator sees it, so nothing here tells who has answered a discard.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Q

from games import clock
from games.engine import SPECTATOR, Controller, view
from games.matches.breakdowns import is_breakage
from games.models import Entry, Match, Presence
from games.people import online
from games.tournaments import elsewhere
from games.tournaments.overview import Overview, Table


class Trouble(StrEnum):
    """In the order in which the organiser is shown them."""

    AWAY = "away"  # No page of theirs is open, or their line is dead.
    ELSEWHERE = "elsewhere"
    NOT_AT_TABLE = "not_at_table"
    POOR_LINE = "poor_line"


class Lines(NamedTuple):
    """What the servers have lately heard from the entrants' pages."""

    is_poor: Mapping[int, bool] = {}  # by user id
    is_whole: bool = False  # They have been listened to for long enough to know who is silent.


class Progress(NamedTuple):
    table: Table
    game: int = 0  # It is 0 if the match is broken.
    most_wins: int = 0
    stand_ins: frozenset[int] = frozenset()  # entry ids
    waits_for: tuple[Entry, ...] = ()  # Their clocks will run out, since they are not there.


class Whereabouts(NamedTuple):
    troubles: Mapping[int, Trouble]  # by entry id
    tables: list[Progress]  # those in play, with the likeliest to finish last at the top


def of(overview: Overview, lines: Lines) -> Whereabouts:
    """It takes four queries at most. Over days, nobody is expected to be there."""
    tournament = overview.tournament
    troubles = _troubles(overview, lines) if tournament.is_live and not tournament.is_over else {}
    unsettled = {table.match_id: table for table in overview.tables if not table.settled}
    playing = Match.objects.filter(pk__in=unsettled, status=Match.Status.PLAYING)
    tables = [_progress(unsettled[match.id], match, troubles) for match in playing]
    tables.sort(key=lambda t: (t.game > 0, not t.waits_for, t.most_wins, t.table.number))
    return Whereabouts(troubles, tables)


def _troubles(overview: Overview, lines: Lines) -> dict[int, Trouble]:
    tournament, now = overview.tournament, clock.now()
    here = set(lines.is_poor)
    if not lines.is_whole:
        entries = tournament.entries.filter(user__seen_at__gt=now - online.LASTS)
        here.update(entries.values_list("user", flat=True))
    busy = elsewhere.players(tournament)
    in_play = Q(seat__match__in=[each.match_id for each in overview.tables if not each.settled])
    looking = Presence.objects.filter(in_play, looking=True, expires_at__gt=now)
    at_table = set(looking.values_list("seat__user", flat=True))
    troubles = {}
    for entry in overview.entries:
        user_id = entry.user_id or 0
        table = overview.table_of(user_id)
        is_dealt = table is not None
        if not (entry.user and (is_dealt or entry.status == Entry.Status.PRESENT)):
            continue
        # Nobody needs a phone at a real table.
        if table.is_real if table else entry.no_phone or tournament.is_all_real:
            continue
        if user_id not in here:
            troubles[entry.pk] = Trouble.AWAY
        elif user_id in busy and user_id not in at_table:
            troubles[entry.pk] = Trouble.ELSEWHERE
        elif is_dealt and user_id not in at_table:
            troubles[entry.pk] = Trouble.NOT_AT_TABLE
        elif lines.is_poor.get(user_id):
            troubles[entry.pk] = Trouble.POOR_LINE
    return troubles


def _progress(table: Table, match: Match, troubles: Mapping[int, Trouble]) -> Progress:
    try:
        seen = view(match.state(), SPECTATOR)
    except Exception as error:  # The organiser needs the console most when a table is stuck.
        if not is_breakage(error):
            raise
        return Progress(table)
    seats = zip(table.entries, seen.players, strict=True)
    held = [(entry, player.controller) for entry, player in seats if not player.resigned]
    people = [entry for entry, controller in held if controller is Controller.PERSON]
    return Progress(
        table,
        seen.game,
        max(player.wins for player in seen.players),
        frozenset(entry.pk for entry, _ in held if entry not in people),
        tuple(each for each in people if troubles.get(each.pk) not in (None, Trouble.POOR_LINE)),
    )
