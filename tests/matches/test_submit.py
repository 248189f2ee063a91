from datetime import timedelta

import pytest

from games.engine import Refused, replay
from games.engine import commands as c
from games.matches import store
from games.matches.play import submit
from games.models import MatchEvent
from games.referee import Order, Reflex
from tests.matches.playing import SMALL_DECK, everything, refusal, steps
from tests.positions import JUNK, NEARLY, discard
from tests.tables import open_table, start_table, table_with


def offered(**options):
    return table_with(*JUNK, top="B6", **options).play(0, c.Draw(), discard("B6"))


@pytest.mark.parametrize("claims", ["race", "sealed"])
def test_the_stored_events_rebuild_the_snapshot_all_through_a_match(claims, clock):
    table = start_table(2, bots=1, claims=claims, victory_figure=2, **SMALL_DECK)
    events = []
    for _ in steps(table, clock):
        match = table.match
        rows = match.events.filter(sequence__gt=len(events)).order_by("sequence")
        events += [row.event() for row in rows]
        assert (replay(events), match.sequence) == (match.state(), len(events))
        assert match.deadline is None or match.deadline > clock.now

    rows = list(match.events.order_by("sequence").values_list("sequence", "type", "deal"))
    types = [event.type for event in events]
    assert rows == [(n, kind, types[:n].count("dealt")) for n, kind in enumerate(types, start=1)]
    assert types.count("dealt") >= 2
    assert (match.status, match.ending, match.ended_at) == ("over", "victory", clock.now)
    assert (match.deadline, match.revealed_seed) == (None, bytes(range(32)).hex())


def test_the_last_readiness_belongs_to_the_old_deal():
    table = table_with(NEARLY, JUNK[0], top="B6").play(0, c.Draw(), c.Declare(), c.Ready())
    rows = table.play(1, c.Ready()).match.events.order_by("-sequence").values_list("type", "deal")
    assert list(rows[:2]) == [("dealt", 2), ("readied", 1)]


def test_the_deadline_column_follows_the_clock_in_force(clock):
    table = table_with(*JUNK, top="B6", turn_seconds=60, window_seconds=3)
    assert table.match.deadline == clock.start + timedelta(seconds=60)
    clock.advance(seconds=10)
    assert table.play(0, c.Draw()).match.deadline == clock.start + timedelta(seconds=60)
    assert table.play(0, discard("B6")).match.deadline == clock.start + timedelta(seconds=13)
    table.play(1, c.Pass()).play(2, c.Pass())
    assert table.match.deadline == clock.start + timedelta(seconds=70)


def test_an_answer_is_kept_outside_the_events():
    table = offered()
    before = table.match
    after = table.play(2, c.Pass()).match
    assert (after.sequence, after.snapshot) == (before.sequence, before.snapshot)
    assert list(table.referee.timing.window.answers) == [2]


def test_a_claim_is_timed_by_its_socket_or_else_from_its_arrival(clock):
    timed, untimed = offered(), offered()
    arrival = clock.now + timedelta(milliseconds=500)
    clock.advance(800)  # the database was busy
    submit(timed.id, 2, timed.order(c.Claim()), reflex=Reflex(480, 80), received_at=arrival)
    submit(untimed.id, 2, untimed.order(c.Claim()), received_at=arrival)
    claims = (t.match.events.get(type="claimed").event() for t in (timed, untimed))
    assert [claim.race[0].reaction_ms for claim in claims] == [400, 500]


def test_a_refusal_writes_nothing():
    table = table_with(*JUNK)
    assert refusal(submit, table.id, 1, table.order(c.Draw())) == "not_your_turn"
    assert refusal(submit, table.id, 0, table.order(c.Draw(), step=0)) == "stale"
    assert refusal(submit, table.id, None, table.order(c.Draw())) == "not_seated"


def test_only_a_match_in_play_takes_orders():
    order = Order(id="a", step=0, move=c.Draw())
    assert refusal(submit, open_table().id, 0, order) == "not_started"
    assert refusal(submit, table_with(*JUNK[:2]).play(0, c.Resign()).id, 1, order) == "match_over"
    assert refusal(submit, "nosuch", 0, order) == "table_gone"


def test_a_false_starts_lockout_is_stored(clock):
    table = offered()
    with pytest.raises(Refused, match="false_start"):
        table.play(2, c.Claim())
    clock.advance(500)
    assert refusal(table.play, 2, c.Claim()) == "locked_out"


def test_a_repeat_writes_nothing():
    table = table_with(*JUNK)
    order = table.order(c.Draw())
    submit(table.id, 0, order)
    before = everything()
    submit(table.id, 0, order)
    assert everything() == before


def overtake(monkeypatch, rival, times=1):
    """Let `rival` write between each of the next loads and its commit."""
    commit = store.commit

    def late_commit(*args):
        nonlocal times
        if times:
            times -= 1
            monkeypatch.setattr(store, "commit", commit)
            rival()
            monkeypatch.setattr(store, "commit", late_commit)
        commit(*args)

    monkeypatch.setattr(store, "commit", late_commit)


def test_an_overtaken_writer_retries_and_neither_answer_is_lost(monkeypatch):
    table = offered()
    overtake(monkeypatch, lambda: table.play(2, c.Pass()))
    assert table.play(1, c.Draw()).event_types()[-2:] == ["window_closed", "drew"]


def test_an_overtaken_double_click_draws_one_card(monkeypatch):
    table = table_with(*JUNK)
    overtake(monkeypatch, lambda: table.play(0, c.Draw()))
    with pytest.raises(Refused, match="stale"):
        table.play(0, c.Draw())
    assert table.event_types() == ["drew"]


def test_a_writer_that_is_always_overtaken_gives_up(monkeypatch):
    def lose(*args):
        raise store.Overtaken

    table = table_with(*JUNK)
    monkeypatch.setattr(store, "commit", lose)
    assert refusal(table.play, 0, c.Draw()) == "try_again"


def test_a_failed_write_leaves_no_half_of_a_move(monkeypatch, outbox):
    def fail(rows):
        raise OSError("disk full")

    table = table_with(*JUNK)
    before = everything()
    outbox.clear()
    monkeypatch.setattr(MatchEvent.objects, "bulk_create", fail)
    with pytest.raises(OSError, match="disk full"):
        table.play(0, c.Draw())
    assert (everything(), outbox.published) == (before, [])


def test_the_seat_rows_follow_who_is_playing(clock):
    def seats():
        return list(table.match.seats.values_list("controller", "resigned"))[:2]

    table = table_with(*JUNK).play(1, c.Resign())
    while 0 in table.state.people:
        table.run_out_the_clock(clock)
    assert seats() == [("stand_in", False), ("stand_in", True)]
    table.play(0, c.Return())
    assert seats() == [("person", False), ("stand_in", True)]
