"""The drill's checks of settlement, clocks and catching up."""

import pytest

from benchmarks.drill.checks import settlement, timeliness
from benchmarks.drill.evidence import Stored
from tests.benchmarks.drilled import event, frame, history, journal

WON = history(event("game_won", result={"winner": 1, "points": [9, 0, 5]}, face_down="E1"))
RATING = {"id": 1, "user_id": 10, "points": 1490, "matches": 1}


@pytest.fixture
def stored():
    match = {"status": "over", "ending": "victory", "victory": "lowest_score"}
    standings = [(3, 0, 9), (1, 1, 0), (2, 0, 5)]
    stored = Stored(match | {"rated": True, "settled_at": "noon"}, settlements=[{}])
    for seat, (place, wins, score) in enumerate(standings):
        user = {"user_id": 10 + seat, "place": place}
        stored.seats.append(user | {"position": seat, "wins": wins, "score": score})
        stored.tallies.append(user | {"five_of_a_kind": 0, "run": wins, "unbeatable_run": 0})
        change = {"id": seat, "rating_id": 1 + seat, "before": 1500, "after": 1490}
        stored.rating_changes.append(user | change)
    return stored


def test_a_match_settled_once_passes(stored):
    assert list(settlement.check(stored, WON)) == []
    assert list(settlement.check_ratings([stored], [RATING])) == []


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda s: s.match.update(status="playing", ending=""), "not played to its end"),
        (lambda s: s.match.update(ending="abandoned"), "not played to its end"),
        (lambda s: s.breakdowns.append({}), "set aside"),
        (lambda s: s.settlements.clear(), "settled 0 times"),
        (lambda s: s.settlements.append({}), "settled 2 times"),
        (lambda s: s.seats[0].update(place=2), "has places"),
        (lambda s: s.tallies.pop(), "has tallies"),
        (lambda s: s.tallies[1].update(run=2), "has tallies"),
        (lambda s: s.rating_changes.pop(), "changed the ratings"),
        (lambda s: s.match.update(rated=False), "changed the ratings"),
    ],
)
def test_any_other_is_reported(stored, spoil, words):
    spoil(stored)
    (breach,) = settlement.check(stored, WON)
    assert words in breach


@pytest.mark.parametrize("twice", [{"points": 1480}, {"matches": 2}])
def test_a_rating_is_the_sum_of_its_changes(stored, twice):
    assert len(list(settlement.check_ratings([stored], [RATING | twice]))) == 1


def test_a_timeout_is_reported():
    assert list(timeliness.timeouts(history(event("timed_out", 2)))) == [
        "seat 2 timed out at event 3, at 00:00:03.000"
    ]


@pytest.mark.parametrize(
    ("seen_at", "troubles", "seconds"),
    [
        (13, [], 10),
        (13, [(2, 11)], 2),
        (13, [(9, 12)], 6),
        (13, [(4, 5), (9, 12), (20, 30)], 4),
        (None, [(2, 11)], 39),
    ],
)
def test_a_wait_counts_only_while_no_fault_is_in_force(seen_at, troubles, seconds):
    frames = [frame(2, at=2), *([frame(3, at=seen_at)] if seen_at else [])]
    record, seat = history(event("drew", card="H1")), journal(0, frames=frames)
    assert timeliness.longest_wait(record, seat, troubles, end=50) == (seconds, 3)


@pytest.mark.parametrize(("redrawn_at", "kept"), [([1, 13], [9, 13, 18]), ([1], [9, 18])])
def test_only_what_the_database_lost_is_struck_out(redrawn_at, kept):
    seat = journal(0, frames=[frame(2, at=at) for at in (9, 10, 12.5, 13, 18)])
    seat.redrawn_at = redrawn_at
    seat.strike_out(since=10, taken_back_at=12)
    assert [each.at for each in seat.frames] == kept
