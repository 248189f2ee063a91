"""What an entrant agrees to: the organiser's choices, but for the title and `members_only`."""

import json
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from games.models import Match, Tournament

Terms = dict[str, Any]


def of(tournament: Tournament) -> Terms:
    """As JSON, so that an entry can keep them."""
    start = tournament.starts_at and tournament.starts_at.astimezone(UTC).isoformat()
    chosen = tournament.plan | {"options": _of_tables(tournament), "starts_at": start}
    if not tournament.real_table_count:  # Terms that earlier releases stored do not have it.
        del chosen["real_table_count"]
    return {name: value for name, value in chosen.items() if name not in ("title", "members_only")}


def as_tournament(terms: Terms) -> Tournament:
    """It has not been saved."""
    start = terms["starts_at"] and datetime.fromisoformat(terms["starts_at"])
    return Tournament(**terms | {"starts_at": start})


def mark(tournament: Tournament) -> str:
    """A button carries it, to say which terms were on the page."""
    return _digest(of(tournament))


def tables_mark(tournament: Tournament) -> str:
    """A page carries it, to say which terms were on the undealt table that it fetched."""
    return _digest(_of_tables(tournament))


def _of_tables(tournament: Tournament) -> Terms:
    table = Match(**tournament.options)  # which fills in any option that is newer than the row
    return table.agreement | {"seat_count": table.seat_count}


def _digest(terms: Terms) -> str:
    return sha256(json.dumps(terms, sort_keys=True).encode()).hexdigest()[:8]
