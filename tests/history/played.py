"""Matches that were really played, so that their events add up."""

from random import Random

from games import bots, clock
from games.bots.outlook import outlook
from games.engine import commands as c
from games.engine import view
from games.engine.cards import without
from games.matches import store
from games.matches.settlement import settle
from games.referee import Order
from tests.tables import start_table


def play(table, moves=10_000, careless=()):
    """People play as the bot does, but the `careless` never claim, and discard their best card."""
    match, rng = table.match, Random(1)
    referee = store.referee_for(match, clock.now())
    for n in range(moves):
        if not referee.duty:
            break
        if not referee.waits:
            referee.now = referee.duty.due
        for seat in list(referee.waits)[:1]:
            seen = view(referee.state, seat)
            move = bots.answer(seen) if seen.window_open else bots.choose(seen, rng)
            if seat in careless:
                move = _careless(seen, move)
            referee.now += 200
            token = referee.timing.window.token if referee.timing.window else ""
            referee.receive(seat, Order(id=f"m{n}", step=seen.step, token=token, move=move))
        referee.catch_up()
    store.commit(match, referee)
    settle(table.id)
    return table


def _careless(seen, move):
    if seen.stage == "drawing":
        return c.Pass() if seen.window_open else c.Draw()
    if not seen.gained:
        return move
    deck = seen.rules.deck
    return c.Discard(min(seen.hand, key=lambda card: outlook(without(seen.hand, card), deck)))


def played_table(people=3, careless=(), **options):
    return play(start_table(people, **{"victory_figure": 1} | options), careless=careless)
