"""The drill's check that no move is lost or doubled, and the history that it rests on."""

from datetime import UTC, datetime

import pytest

from benchmarks.drill.checks import moves
from benchmarks.drill.checks.history import History
from games.engine import Deck, Goal, Rules, Victory
from games.models import formats
from tests.benchmarks.drilled import event, frame, history, journal, sent
from tests.random_play import random_match

DREW, DISCARDED = event("drew", card="H1"), event("discarded", card="H12")
CLOSED = {"type": "window_closed"}
TURN = [sent(0, 1, "draw", "accepted"), sent(0, 2, "discard", "accepted", card="H12")]


def claimed(seat, *racers):
    return event("claimed", seat, card="H12", discarder=0, race=[{"seat": s} for s in racers])


def claim(seat, at=1, declare=False):
    return sent(seat, 3, "claim", "accepted", at=at, declare=declare)


def breaches(record, *orders):
    journals = [journal(seat, *(o for o in orders if o.seat == seat)) for seat in range(3)]
    return list(moves.check(record, journals))


@pytest.mark.parametrize("seed", range(3))
def test_its_history_agrees_with_the_engine(seed):
    rows, states = [], []
    for state, events in random_match(Rules(4, Goal(Victory.FIRST_TO, 2), Deck(1, 6)), seed):
        rows += [{"data": formats.EVENT.dump(e), "created_at": datetime.now(UTC)} for e in events]
        states.append(state)
    moments = History(rows).moments
    for state in states:
        moment = moments[state.sequence]
        assert moment.step == state.step
        assert moment.hands == tuple(tuple(sorted(player.hand)) for player in state.players)
        assert moment.piles == tuple(player.pile for player in state.players)


def test_a_sound_turn_passes():
    record = history(DREW, DISCARDED, CLOSED, event("drew", 1, card="H2"))
    answers = [sent(2, 3, "pass", "accepted", "accepted"), sent(1, 3, "draw", copies=1)]
    assert breaches(record, *TURN, *answers) == []


def test_an_accepted_move_must_be_in_the_record():
    assert breaches(history(DREW), *TURN) == [
        "seat 0's 'discard H12' at step 2 was accepted, and is not in the record"
    ]


def test_it_must_be_the_same_card():
    found = breaches(history(DREW, event("discarded", card="D1")), *TURN)
    assert ["not in the record" in found[0], "answers no order" in found[1]] == [True, True]


@pytest.mark.parametrize("orders", [[], [sent(1, 3, "draw", "stale")]])
def test_a_move_that_nobody_asked_for_is_a_doubled_one(orders):
    record = history(DREW, DISCARDED, CLOSED, event("drew", 1, card="H2"))
    assert breaches(record, *TURN, *orders) == ["seat 1's 'drew' at step 3 answers no order"]


def test_a_move_that_could_not_be_confirmed_may_stand_or_not():
    unsure = sent(0, 1, "draw", "try_again")
    assert breaches(history(DREW), unsure) == breaches(history(), unsure) == []


@pytest.mark.parametrize(("newer", "count"), [(7, 1), (8, 0)])
def test_a_recent_order_is_accepted_again(newer, count):
    repeated = sent(0, 1, "draw", "accepted", "stale", newer=newer)
    assert len(breaches(history(DREW), repeated)) == count


def test_a_second_answer_shows_that_the_first_was_forgotten():
    passes = [sent(2, 3, "pass", "accepted") for _ in range(2)]
    (breach,) = breaches(history(DREW, DISCARDED, CLOSED), *TURN, *passes)
    assert "the first was forgotten" in breach


@pytest.mark.parametrize(
    ("claims", "outcome", "answers", "lost"),
    [
        ("race", CLOSED, [claim(2)], True),
        ("race", CLOSED, [sent(1, 3, "draw", "accepted")], True),
        ("race", claimed(2, 2), [sent(1, 3, "draw", "accepted"), claim(2)], False),
        ("race", claimed(1, 1, 2), [claim(1, at=5), claim(2)], False),
        ("race", claimed(1, 1), [claim(1, at=5), claim(2)], True),
        ("race", claimed(1, 1), [claim(1), claim(2, at=5)], False),
        ("sealed", claimed(1), [claim(1), claim(2)], False),
        ("sealed", claimed(2), [claim(1), claim(2)], True),
        ("sealed", claimed(1), [claim(1), claim(2, declare=True)], True),
    ],
)
def test_an_answer_to_a_window_must_have_counted(claims, outcome, answers, lost):
    found = breaches(history(DREW, DISCARDED, outcome, claims=claims), *TURN, *answers)
    assert ["not in the record" in breach for breach in found] == [True] * lost


@pytest.mark.parametrize(
    ("frames", "words"),
    [
        ([frame(4, 3)], "not in the record"),
        ([frame(3, 2, hand='<svg data-card="H2">')], "not the record's"),
        ([frame(3, 2), frame(2, 1)], "had already been shown event 3"),
    ],
)
def test_what_a_page_was_shown_must_have_been_kept(frames, words):
    (breach,) = moves.check(history(DREW), [journal(0, TURN[0], frames=frames)])
    assert words in breach
