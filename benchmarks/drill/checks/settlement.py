"""Every match finishes, and is settled exactly once."""

from collections.abc import Iterable, Iterator, Sequence

from ..database import Row
from ..evidence import Stored
from .history import History

STARTING_POINTS = 1500
_ARMIES = ("five_of_a_kind", "run", "unbeatable_run")


def check(stored: Stored, history: History) -> Iterator[str]:
    match = stored.match
    if stored.breakdowns:
        yield "was set aside as broken"
    if match["status"] != "over" or match["ending"] not in ("victory", "void_games"):
        yield f"was not played to its end: {match['ending'] or match['status']}"
        return
    if len(stored.settlements) != 1 or not match["settled_at"]:
        yield f"was settled {len(stored.settlements)} times"
        return

    expected = _standings(history, len(stored.seats), match["victory"])
    found = [(seat["place"], seat["wins"], seat["score"]) for seat in stored.seats]
    if found != expected:
        yield f"has places, wins and scores {found}, and its events give {expected}"
    if match["ending"] != "victory":
        return
    people = {seat["user_id"]: expected[seat["position"]] for seat in stored.seats}
    people.pop(None, None)
    tallied = [(t["user_id"], t["place"], sum(t[army] for army in _ARMIES)) for t in stored.tallies]
    due = [(user, place, wins) for user, (place, wins, _) in people.items()]
    if sorted(tallied) != sorted(due) and not history.of_type("stood_in"):
        yield f"has tallies {sorted(tallied)}, and its events give {sorted(due)}"
    rated = sorted(change["user_id"] for change in stored.rating_changes)
    if rated != (sorted(people) if match["rated"] else []):
        yield f"changed the ratings of users {rated}"


def check_ratings(matches: Iterable[Stored], ratings: Sequence[Row]) -> Iterator[str]:
    """Each rating is its changes, end to end."""
    changes = sorted((c for m in matches for c in m.rating_changes), key=lambda c: c["id"])
    for rating in ratings:
        own = [change for change in changes if change["rating_id"] == rating["id"]]
        afters = [STARTING_POINTS, *(change["after"] for change in own)]
        befores = [*(change["before"] for change in own), rating["points"]]
        if afters != befores or rating["matches"] != len(own):
            yield f"user {rating['user_id']}'s rating is not the sum of its {len(own)} changes"


def _standings(history: History, seats: int, victory: str) -> list[tuple[int, int, int]]:
    results = [event["result"] for event in history.of_type("game_won")]
    wins = [sum(result["winner"] == seat for result in results) for seat in range(seats)]
    scores = [sum(result["points"][seat] for result in results) for seat in range(seats)]
    sign = -1 if victory == "lowest_score" else 1
    merits = [(sign * score, won) for score, won in zip(scores, wins, strict=True)]
    places = [1 + sum(other > merit for other in merits) for merit in merits]
    return list(zip(places, wins, scores, strict=True))
