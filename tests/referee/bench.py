"""A referee with no database, and a clock that the test winds on."""

from copy import deepcopy
from itertools import count
from random import Random

import pytest

from games.engine import ClaimMode, Refused
from games.engine import commands as c
from games.referee import Order, Referee, Reflex, Tempo, Timing, scenes
from tests.positions import CHANCE, JUNK, NEARLY, discard, position

TURN_MS = 30_000
HOUR = 3_600_000

_order_ids = count()


class Bench:
    def __init__(self, state, lags=None, window_ms=2000, rated=False, seed=0, turn_hours=0):
        self.lags = lags or {}  # the round trips of the connected seats
        tempo = Tempo(TURN_MS, window_ms, rated, state.rules.claims, turn_hours)
        self.referee = Referee(state, Timing(), tempo, CHANCE, 0, lambda: self.lags, Random(seed))
        self.referee.watching = lambda: self.lags

    @property
    def state(self):
        return self.referee.state

    @property
    def now(self):
        return self.referee.now

    @property
    def due(self):
        return self.referee.duty.due

    def events(self, kind):
        return [event for event in self.referee.events if event.type == kind]

    def types(self):
        return [event.type for event in self.referee.events]

    def scene(self, seat):
        referee = self.referee
        return next(scenes(referee.state, referee.timing, referee.tempo, referee.now, [seat]))

    def at(self, moment):
        """Wind on to `moment`, with every duty done on time."""
        while self.referee.duty and self.due <= moment:
            self.jump(self.due)
        return self.jump(moment)

    def jump(self, moment):
        """Come to `moment` in one leap, as after a late timer."""
        self.referee.now = max(moment, self.now)
        self.referee.catch_up()
        return self

    def next_duty(self):
        return self.jump(self.due)

    def order(self, move, **fields):
        window = self.referee.timing.window
        usual = {"step": self.state.step, "token": window.token if window else ""}
        return Order(id=f"order-{next(_order_ids)}", move=move, **usual | fields)

    def send(self, seat, order, reflex=None):
        self.referee.receive(seat, order, reflex)
        self.referee.catch_up()
        return self

    def play(self, seat, *moves, **fields):
        for move in moves:
            self.send(seat, self.order(move, **fields))
        return self

    def slap(self, seat, reaction, **fields):
        """An honest claim from a socket, which arrives one round trip after its reaction."""
        lag, order = self.lags.get(seat, 0), self.order(c.Claim(), **fields)
        self.at(self.referee.timing.window.opened + reaction + lag)
        return self.send(seat, order, Reflex(reaction + lag, lag))

    def refusal(self, seat, move, reflex=None, **fields):
        """The code with which a move is refused, having changed nothing but a lockout."""
        order = move if isinstance(move, Order) else self.order(move, **fields)
        referee = self.referee
        state, timing, events = referee.state, deepcopy(referee.timing), list(referee.events)
        with pytest.raises(Refused) as refused:
            referee.receive(seat, order, reflex)
        if refused.value.code == "false_start":
            timing.lockouts[seat] = referee.now + 1000
        assert (referee.state, referee.timing, referee.events) == (state, timing, events)
        return refused.value.code

    def reactions(self):
        """Of the last race, winner first."""
        return [(bid.seat, bid.reaction_ms) for bid in self.events("claimed")[-1].race]

    def claimer(self):
        return self.events("claimed")[-1].seat


def offered(hands=(*JUNK, NEARLY), bots=(), claims=ClaimMode.RACE, **options):
    """Seat 0 has discarded B6 at time 0. Seat 1 is next, and seat 3 could win with it."""
    state = position(*hands, top="B6 B9 B10 H9 D9 E9", bots=bots, claims=claims)
    return Bench(state, **options).play(0, c.Draw(), discard("B6"))


def slow(*hands, top="B6 B9 B10 H9 D9 E9", bots=(), turn_hours=24):
    """A correspondence game. Seat 0 is to draw, and by default seat 3 could win with B6."""
    state = position(*hands or (*JUNK, NEARLY), top=top, bots=bots, claims=ClaimMode.SEALED)
    return Bench(state, turn_hours=turn_hours)


def sealed(**options):
    return offered(claims=ClaimMode.SEALED, window_ms=10_000, **options)
