"""Which decisions the review is asked about. `tests/bots` covers what it says of them."""

import pytest

from games.engine import ClaimMode
from games.engine import commands as c
from games.engine import events as e
from games.history.review import marks_in
from tests.positions import JUNK, NEARLY, discard, game


def kinds(play, seat=1, hands=(JUNK[0], NEARLY, JUNK[1]), top="B6 B9 B10"):
    """Seat 0 discards B6, which would win the game for seat 1."""
    played = game(*hands, top=top, claims=ClaimMode.SEALED)
    start = played.state
    dealt = e.Dealt(1, 0, tuple(player.hand for player in start.players), start.deck)
    play(played.play(0, c.Draw(), discard("B6")))
    events = [e.Began(start.rules, (), 0), dealt, *played.events]
    return [(mark.remark.kind, mark.sequence) for mark in marks_in(events, seat)]


def test_a_winning_card_that_was_let_go_is_a_missed_win_at_its_discard():
    assert kinds(lambda g: g.close().play(1, c.Draw())) == [("missed_win", 4)]


def test_a_card_that_a_rival_took_is_not_held_against_anyone():
    assert kinds(lambda g: g.close(c.Bid(2))) == []


@pytest.mark.parametrize("late", [False, True])
def test_claiming_and_then_declaring_misses_nothing(late):
    def play(g):
        (g.close().play(1, c.Claim()) if late else g.close(c.Bid(1))).play(1, c.Declare())

    assert kinds(play) == []


def test_throwing_away_an_army_is_a_missed_win():
    assert kinds(lambda g: g.close(c.Bid(1)).play(1, discard("H2"))) == [("missed_win", 5)]


def test_a_move_made_by_the_clock_or_a_stand_in_is_not_the_players():
    for taken_over in (c.TimeOut(), c.StandIn(1)):
        assert kinds(lambda g, by=taken_over: g.close(c.Bid(1)).do(by).play(1, discard("H2"))) == []


def test_the_card_that_was_about_to_be_drawn_changes_no_mark():
    def play(g):
        g.close().play(1, c.Draw())

    assert kinds(play, top="B6 B1") == kinds(play, top="B6 B9") != []
