"""Plays a match through browsers: people take the bot's advice, and the clock jumps for bots."""

from random import Random

from games import bots
from games.engine import commands as c
from tests.live_site import eventually

REACTION_MS = 400


def make(table, player, move):
    """Make a move on an up-to-date page, and wait until it is stored."""
    before = table.match
    player.sees(table).make(move, before.names)
    eventually(lambda: table.match.revision > before.revision)


def play_until(table, clock, players, done):
    """`players` maps each person's seat to their browser."""
    for _ in range(2000):
        state = table.state
        if done(state):
            return
        seat, move = _next_move(table, state, players)
        if move is None:
            table.run_out_the_clock(clock)
        else:
            players[seat].sees(table)
            # Everyone answers a discard at the same moment, so that no held claim runs out.
            referee = table.referee
            clock.advance(max(referee.timing.last_move + REACTION_MS - referee.now, 0))
            make(table, players[seat], move)
    raise AssertionError("The match never got there.")


def play_out(table, clock, players):
    play_until(table, clock, players, lambda _: table.match.status == "over")


def _next_move(table, state, players):
    if state.awaited is None:
        return next((seat, c.Ready()) for seat in players if seat not in state.phase.ready)
    if state.window_open:
        answered = {state.offer.seat, *table.referee.timing.window.answers}
        for seat in players.keys() - answered:
            answer = bots.answer(table.view(seat))
            return seat, c.Draw() if seat == state.awaited and answer == c.Pass() else answer
    elif state.awaited in players:
        return state.awaited, bots.choose(table.view(state.awaited), Random(0))
    return None, None
