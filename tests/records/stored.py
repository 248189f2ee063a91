"""Stored matches in which, between them, everything happens."""

from random import Random
from unittest.mock import patch

from games import bots
from games.engine import Refused, legal_moves
from games.engine import commands as c
from games.matches import play, presence
from games.matches.settlement import settle
from games.people.deletion import delete_account
from games.referee import Vote
from games.repair import corrections
from games.rooms import waiting
from tests.tables import Table, open_table, start_table, user

TINY_DECK = {"deck_lowest": 3, "deck_highest": 7}


def bustle(table, clock, rng, until=lambda state: False):
    """People who attack when they can, and now and then fight over a discard or doze off."""
    while (match := table.match).status == "playing" and not until(state := match.state()):
        clock.advance(200)
        if state.away and rng.random() < 0.3:
            table.play(state.away[0], c.Return())
        elif state.offer and state.people and rng.random() < 0.2:
            for seat in rng.sample(state.people, len(state.people)):
                try:
                    table.play(seat, c.Claim())
                except Refused:  # their own discard, or too late
                    continue
                clock.advance(rng.randint(0, 15))
        elif state.awaited is None and not match.turn_hours:
            for seat in state.people:
                table.play(seat, c.Ready())
        elif state.awaited in state.people and not state.window_open and rng.random() < 0.9:
            seen = table.view(state.awaited)
            attacks = [move for move in legal_moves(seen) if isinstance(move, c.Attack)]
            move = bots.choose(seen, rng)
            table.play(seen.seat, rng.choice(attacks) if attacks and move != c.Declare() else move)
        else:
            table.run_out_the_clock(clock)
    return table


def victory(clock, rng):
    names = ("Ada", "서연", "Íñigo")
    match = open_table(3, 2, names=names, victory="race_to", victory_figure=60, **TINY_DECK)
    waiting.boast(match.id, user("서연"), 3)
    waiting.start(match.id, match.host)
    return bustle(Table(match.id), clock, rng)


def rated(clock, rng):
    match = open_table(2, rated=True)
    waiting.boast(match.id, match.host, 3)  # in vain: the lot falls on the other seat
    waiting.start(match.id, match.host)
    return bustle(Table(match.id), clock, rng, lambda state: state.turn > 3).play(0, c.Resign())


def resignation(clock, rng):
    """Sealed claims, an adjournment that is first turned down, and a deleted account."""
    options = {"claims": "sealed", "victory": "lowest_score", "victory_figure": 9, **TINY_DECK}
    table = bustle(start_table(3, **options), clock, rng, lambda state: state.deals > 1)
    for seat in table.state.away:
        table.play(seat, c.Return())
    table.play(0, Vote(24)).play(1, Vote(24, agrees=False))
    table.play(1, Vote(72)).play(2, Vote(72)).play(0, Vote(72))
    bustle(table, clock, rng, lambda state: state.turn > 5)
    delete_account(table.user(1))
    return table.play(2, c.Resign())


def house_rules(clock, rng):
    """Every kind at once, against the clock."""
    prizes = {"run_wins": 3, "five_of_a_kind_wins": 0, "unbeatable_run_wins": 2, "run_times": 4}
    switches = {"throw_back": True, "no_hogging": True, "potion_copies": 3, "skull_copies": 0}
    timed = {"victory": "timed", "victory_figure": 2}
    return bustle(start_table(2, 1, **prizes, **switches, **timed, **TINY_DECK), clock, rng)


def out_of_time(clock, rng):
    table = bustle(start_table(2, **TINY_DECK), clock, rng, lambda state: state.deals > 1)
    play.call(table.id, c.EndAsItStands())
    return table


def abandoned(clock, rng):
    table = start_table(1, 1)
    while table.match.status == "playing":
        table.run_out_the_clock(clock)
    return table


def aborted(clock, rng):
    """Stopped in the middle of a swap, if there is one, and then annulled."""
    table = start_table(2, victory_figure=20, **TINY_DECK)
    bustle(table, clock, rng, lambda state: state.phase.type == "swapping" or state.deals > 2)
    corrections.abort(table.id)
    corrections.annul(table.id)
    return table


def played(story, clock, seed=0):
    # With lag the first claim is held for others, so that races have losers.
    with patch.object(presence, "round_trips", return_value=dict.fromkeys(range(8), 80)):
        table = story(clock, Random(seed))
    settle(table.id)
    return table.match
