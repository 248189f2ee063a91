"""Corrections as everyone is shown them."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q

from accounts.models import Sanction
from games import clock
from games.models import Correction, Placing

from .correcting import Result


class Move(NamedTuple):
    """What a correction did to one player."""

    entry_id: int
    user_id: int | None
    name: str
    before: Result
    after: Result


class Shown(NamedTuple):
    round: int
    is_final: bool
    table: int
    table_id: str
    author: str  # It is empty once their account is deleted.
    at_own_table: bool
    reason: str  # It is empty if it was removed, and while its author is muted or barred.
    moves: tuple[Move, ...]  # for everyone at the table, best first


def of(**which: object) -> tuple[Shown, ...]:
    """Of a `tournament`, `match` or `real_table`, oldest first. An annulment leaves none."""
    silenced = Exists(Sanction.objects.in_force(clock.now()).filter(user=OuterRef("author")))
    not_annulled = Q(match__annulled_at=None, real_table__annulled_at=None)
    standing = Correction.objects.filter(not_annulled, **which).order_by("pk")
    found: list[Any] = list(standing.select_related("author").annotate(silenced=silenced))
    tables = defaultdict(list)
    ids = {each.match_id or each.real_table_id for each in found}
    placings = Placing.objects.filter(Q(match__in=ids) | Q(real_table__in=ids))
    for placing in placings.select_related("round", "entry__user").order_by("position"):
        tables[placing.table_id].append(placing)
    seated = ((each, tables[each.match_id or each.real_table_id]) for each in found)
    return tuple(_shown(each, table, each.silenced) for each, table in seated if table)


def _shown(correction: Correction, table: list[Placing], silenced: bool) -> Shown:
    moves = [
        Move(each.entry_id, each.entry.user_id, each.entry.label, Result(*before), Result(*after))
        for each, before, after in zip(table, correction.before, correction.after, strict=True)
    ]
    return Shown(
        table[0].round.number,
        table[0].round.is_final,
        table[0].table,
        table[0].table_id,
        correction.author.username if correction.author else "",
        correction.at_own_table,
        "" if silenced else correction.reason,
        tuple(sorted(moves, key=lambda move: move.after.counted_place or len(table) + 1)),
    )
