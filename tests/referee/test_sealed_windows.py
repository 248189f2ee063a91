import pytest

from games.engine import commands as c
from games.engine import sighting
from tests.positions import JUNK, NEARLY
from tests.referee.bench import sealed


def test_silence_is_a_pass_when_the_time_is_up_whatever_the_lag():
    table = sealed(lags={1: 250, 2: 250})
    assert table.at(9999).state.window_open
    assert table.at(10_000).types()[-1] == "window_closed"


def test_the_window_closes_when_all_have_answered():
    table = sealed().at(500).play(2, c.Claim()).play(1, c.Pass())
    assert table.at(4000).state.window_open
    assert table.play(3, c.Pass()).claimer() == 2


def test_the_nearest_clockwise_wins_whatever_the_speed_or_fingers():
    table = sealed().play(3, c.Claim(), fingers=5).at(9000).play(2, c.Claim())
    assert table.at(10_000).claimer() == 2


def test_a_claim_that_declares_comes_first():
    table = sealed().play(1, c.Claim()).play(2, c.Claim()).play(3, c.Claim(declare=True))
    assert (table.claimer(), table.types()[-1]) == (3, "game_won")


def test_the_losers_stay_secret():
    (claim,) = sealed().play(1, c.Claim()).play(2, c.Claim()).at(10_000).events("claimed")
    assert sighting(claim, 0).reactions == ()


def test_the_next_players_draw_is_their_pass():
    assert sealed().play(1, c.Draw()).play(2, c.Pass()).play(3, c.Pass()).types()[-1] == "drew"


def test_after_the_window_only_the_next_player_may_take_the_card():
    table = sealed().at(10_000)
    assert table.refusal(3, c.Claim()) == "window_closed"
    assert table.play(1, c.Claim()).claimer() == 1


@pytest.mark.parametrize("hand", [NEARLY, "H3 H8 D10 E5 O11"])
@pytest.mark.parametrize("answer", [c.Claim(), c.Pass()])
def test_its_length_depends_neither_on_what_a_person_holds_nor_on_their_answer(hand, answer):
    table = sealed(hands=(*JUNK, hand))
    assert table.due == table.at(300).play(3, answer).due == table.play(1, c.Pass()).due == 10_000
    assert not table.at(700).play(2, c.Pass()).state.window_open


@pytest.mark.parametrize("hand", [NEARLY, "H3 H8 D10 E5 O11"])
def test_a_bot_answers_at_once_whatever_it_holds(hand):
    table = sealed(hands=(*JUNK, hand), bots=[3])
    assert not table.play(1, c.Pass()).play(2, c.Pass()).state.window_open
