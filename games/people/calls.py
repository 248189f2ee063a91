"""What a live tournament asks of its entrants, wherever on the site they are."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from games import clock
from games.models import Entry, Match, Placing, Seat, Tournament

SOON = timedelta(minutes=2)


class Call(NamedTuple):
    """Where someone stands in one live tournament."""

    tournament_id: str
    waiting: bool  # They have checked in, and it has begun or is about to.
    soon: bool  # They will be dealt in within `SOON`.
    match_id: str = ""  # They have a seat there, and it is in play.
    table: int = 0
    has_been: bool = False  # They have had that table in front of them, on any device.
    real_table_id: str = ""  # They have a place there, in the round that is being played.
    must_check_in: bool = False  # They entered early, and check-in has opened since.


def of(user_ids: Collection[int]) -> dict[int, list[Call]]:
    """By user, with the latest deal first. It takes one query, or up to three for entrants."""
    unfinished = (Tournament.Status.OPEN, Tournament.Status.PLAYING)
    entries = Entry.objects.filter(user__in=user_ids, tournament__status__in=unfinished)
    live = {e.pk: e for e in entries.prefetch_related("tournament") if e.tournament.is_live}
    begun = [pk for pk, entry in live.items() if _has_begun(entry.tournament)]
    found = _in_play(begun) if begun else {}  # Even building that query costs, on every page.
    found |= {pk: _undealt(entry) for pk, entry in live.items() if entry.is_in and pk not in found}
    calls = defaultdict(list)
    for pk, call in found.items():
        calls[live[pk].user_id or 0].append(call)
    return dict(calls)


def _has_begun(tournament: Tournament) -> bool:
    return tournament.status == Tournament.Status.PLAYING


def _in_play(entry_ids: Collection[int]) -> dict[int, Call]:
    """By entry, with the latest deal first."""
    seat = Seat.objects.filter(match=OuterRef("match"), position=OuterRef("position"))
    seen = seat.filter(Q(last_seen_sequence__gt=0) | Q(presences__looking=True))
    online = Q(Exists(seat.still_held()), match__status=Match.Status.PLAYING)
    real = Q(match=None, round__closed=False) & ~Q(entry__status=Entry.Status.REMOVED)
    placings = Placing.objects.filter(online | real, entry__in=entry_ids, outcome="")
    columns = ("entry", "entry__tournament", "match", "table", Exists(seen), "real_table")
    rows = placings.order_by("-pk").values_list(*columns)
    return {
        entry_id: Call(tournament_id, True, False, match_id or "", table, has_been, real_id or "")
        for entry_id, tournament_id, match_id, table, has_been, real_id in rows
    }


def _undealt(entry: Entry) -> Call:
    tournament = entry.tournament
    present, due = entry.status == Entry.Status.PRESENT, tournament.next_round_at
    # One with no start time may stand open for weeks.
    under_way = _has_begun(tournament) or due is not None
    soon = due is not None and abs(due - clock.now()) <= SOON and not tournament.paused_until
    is_near = due is not None and not _has_begun(tournament) and tournament.takes_check_ins
    must_check_in = is_near and not present
    return Call(tournament.id, present and under_way, present and soon, must_check_in=must_check_in)
