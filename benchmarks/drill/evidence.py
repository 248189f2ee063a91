"""What the database holds once the players have gone."""

from collections import defaultdict
from dataclasses import dataclass, field

from .database import Database, Row


@dataclass
class Stored:
    """One match's rows."""

    match: Row
    events: list[Row] = field(default_factory=list)
    seats: list[Row] = field(default_factory=list)
    tallies: list[Row] = field(default_factory=list)
    rating_changes: list[Row] = field(default_factory=list)
    settlements: list[Row] = field(default_factory=list)
    breakdowns: list[Row] = field(default_factory=list)


_QUERIES = {
    "events": """SELECT match_id, data, drill_at AS created_at FROM games_matchevent
                 ORDER BY sequence""",
    "seats": "SELECT * FROM games_seat ORDER BY position",
    "tallies": "SELECT * FROM games_tally",
    "rating_changes": """SELECT c.*, s.match_id, s.user_id FROM games_ratingchange c
                         JOIN games_seat s ON s.id = c.seat_id ORDER BY c.id""",
    "settlements": "SELECT * FROM drill_settlement",
    "breakdowns": "SELECT * FROM games_breakdown",
}


async def stored_matches(database: Database) -> dict[str, Stored]:
    parts: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    matches = await database.rows("SELECT * FROM games_match")
    for name, query in _QUERIES.items():
        for row in await database.rows(query):
            parts[row["match_id"]][name].append(row)
    return {match["id"]: Stored(match, **parts[match["id"]]) for match in matches}


async def stored_ratings(database: Database) -> list[Row]:
    return await database.rows("SELECT * FROM games_rating")
