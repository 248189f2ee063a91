"""Random orders at random times, good and bad, from people beside bots."""

from contextlib import suppress
from copy import deepcopy
from random import Random

from hypothesis import given, settings

from games.engine import Card, Refused, legal_moves, new_match, replay
from games.engine import commands as c
from games.engine.state import Over
from games.referee import Instruct, Reflex, Vote
from tests.random_play import any_move, rules, seeds
from tests.referee.bench import Bench

quick = settings(max_examples=30, deadline=None, derandomize=True, database=None)

WAITS = (0, 0, 5, 60, 120, 300, 300, 1000, 2500, 31_000)


def random_table(match_rules, rng):
    seats = range(match_rules.seats)
    table = Bench(
        new_match(match_rules),
        lags={seat: rng.randint(0, 400) for seat in seats if rng.random() < 0.7},
        window_ms=rng.choice([1000, 2000, 5000]),
        rated=rng.random() < 0.4,
    )
    table.referee.apply(c.Start(tuple(seat for seat in seats[1:] if rng.random() < 0.3)))
    return table


def any_instruction(state, seat, rng):
    if rng.random() < 0.5:
        return Vote(rng.choice([0, 0, 24, 24, 72]), agrees=rng.random() < 0.9)
    gift = rng.choice([None, Card.H1, *state.players[seat].hand])
    return Instruct(rng.random() < 0.3, tuple(rng.sample(list(Card), 20)), gift)


def random_orders(table, rng, count=150):
    """Yield (seat, order, reflex), letting time pass before each."""
    owners = table.state.people
    for _ in range(count):
        table.jump(table.now + rng.choice(WAITS))
        state = table.state
        if isinstance(state.phase, Over):
            return
        seat = state.awaited if rng.random() < 0.4 else None
        seat = seat if seat in owners else rng.choice(owners)
        legal = legal_moves(table.scene(seat).view)
        move = rng.choice(legal) if legal and rng.random() < 0.8 else any_move(state, seat, rng)
        if move == c.Resign() and rng.random() < 0.97:
            move = c.Draw()
        if rng.random() < 0.15:
            move = any_instruction(state, seat, rng)
        faults = [{"token": ""}, {"token": "guess"}, {"step": state.step - 1}, *[{}] * 15]
        order = table.order(move, fingers=rng.randint(1, 5), **rng.choice(faults))
        yield seat, order, rng.choice([None, Reflex(rng.randint(0, 900), rng.randint(0, 400))])


@quick
@given(rules(), seeds)
def test_a_table_never_stalls(match_rules, seed):
    rng = Random(seed)
    table = random_table(match_rules, rng)
    for seat, order, reflex in random_orders(table, rng):
        assert table.now < table.due <= table.now + table.referee.tempo.abandon_ms
        assert bool(table.referee.timing.window) == bool(table.state.offer)
        with suppress(Refused):
            table.send(seat, order, reflex)

    for _ in range(5000):  # everyone walks away
        if table.referee.duty is None:
            break
        table.next_duty()
    assert isinstance(table.state.phase, Over)
    assert replay(table.referee.events) == table.state


@quick
@given(rules(), seeds)
def test_a_refusal_changes_nothing_but_the_lockout_for_a_false_start(match_rules, seed):
    rng = Random(seed)
    table = random_table(match_rules, rng)
    referee = table.referee
    for seat, order, reflex in random_orders(table, rng):
        state, timing, events = referee.state, deepcopy(referee.timing), len(referee.events)
        code = None
        try:
            referee.receive(seat, order, reflex)
        except Refused as refused:
            code = refused.code
        if code == "false_start":
            timing.lockouts[seat] = table.now + 1000
        if code:
            assert (referee.state, referee.timing, len(referee.events)) == (state, timing, events)


@quick
@given(rules(), seeds)
def test_one_seats_answer_never_changes_another_viewers_scene(match_rules, seed):
    rng = Random(seed)
    table = random_table(match_rules, rng)
    for seat, order, reflex in random_orders(table, rng):
        answers = table.state.window_open and isinstance(order.move, c.Claim | c.Pass | c.Draw)
        answers |= isinstance(order.move, Instruct)
        others = [v for v in (None, *range(match_rules.seats)) if answers and v != seat]
        before = [table.scene(viewer) for viewer in others]
        with suppress(Refused):
            table.referee.receive(seat, order, reflex)
        assert [table.scene(viewer) for viewer in others] == before
