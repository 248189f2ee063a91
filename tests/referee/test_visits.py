"""How many visits a correspondence game takes. Run it with `-s` for the figures."""

from random import Random

from games import bots
from games.bots.outlook import nearer
from games.engine import Chance, ClaimMode, Goal, Rules, Victory, new_match
from games.engine import commands as c
from games.engine.deck import STANDARD_DECK
from games.referee import Instruct
from tests.referee.bench import Bench

GAMES = 200
RULES = Rules(4, Goal(Victory.FIRST_TO, 1), STANDARD_DECK, ClaimMode.SEALED)


def listing(view):
    return Instruct(wanted=nearer(view.hand, view.rules.deck))


def visit(table, seat, orders, rng):
    """Someone who plays as the bot does, and stays only while the table waits for them."""
    while seat in table.referee.waits:
        view = table.scene(seat).view
        table.play(seat, bots.answer(view) if view.window_open else bots.choose(view, rng))
    if orders and table.scene(seat).orders:
        table.play(seat, orders(table.scene(seat).view))


def visits_a_turn(orders=None, at_the_start=None):
    visits = turns = 0
    for game in range(GAMES):
        table, rng = Bench(new_match(RULES), turn_hours=24), Random(game)
        table.referee.chance = Chance(game.to_bytes(32))
        table.referee.apply(c.Start())
        for seat in range(RULES.seats) if at_the_start else ():
            table.play(seat, at_the_start)
        while waiting := table.referee.waits:
            visits += 1
            visit(table.jump(table.now + 60_000), rng.choice(list(waiting)), orders, rng)
        assert table.state.last_game and not table.events("timed_out")
        turns += table.state.turn
    return visits / turns


def test_with_standing_orders_a_turn_takes_about_one_visit():
    figures = {
        "the default orders": visits_a_turn(),
        "listing all that bring me closer": visits_a_turn(listing),
        "ask me about every discard": visits_a_turn(at_the_start=Instruct(ask=True)),
    }
    print(
        *(f"{figure:.2f} visits a turn with {name}" for name, figure in figures.items()), sep="\n"
    )
    by_default, with_lists, asking = figures.values()
    assert max(by_default, with_lists) <= 1.2 < asking
