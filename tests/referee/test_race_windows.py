import pytest

from games.engine import commands as c
from games.referee import Reflex
from tests.referee.bench import offered


@pytest.mark.parametrize("length", [1000, 2000, 5000])
def test_a_window_lasts_as_long_as_the_table_agreed(length):
    table = offered(window_ms=length)
    assert table.at(length - 1).state.window_open
    assert not table.at(length).state.window_open


def test_it_closes_as_soon_as_every_rival_has_passed():
    table = offered(lags={1: 200, 2: 200, 3: 200}).at(300).play(1, c.Pass()).play(2, c.Pass())
    assert table.state.window_open
    assert not table.play(3, c.Pass()).state.window_open


def test_the_next_players_draw_is_a_pass_and_happens_as_the_window_closes():
    table = offered().at(300).play(1, c.Draw())
    assert (table.at(1999).types()[-1], table.scene(1).answer) == ("discarded", "draw")
    assert table.at(2000).types()[-2:] == ["window_closed", "drew"]


def test_the_draw_happens_at_once_when_the_others_have_passed():
    table = offered().at(300).play(2, c.Pass()).play(3, c.Pass()).play(1, c.Draw())
    assert table.types()[-1] == "drew"


def test_the_next_player_may_pass_and_then_ask_to_draw():
    assert offered().play(1, c.Pass(), c.Draw()).at(2000).types()[-1] == "drew"


def test_a_plain_pass_draws_nothing():
    assert offered().play(1, c.Pass()).at(2000).types()[-1] == "window_closed"


def test_only_the_next_player_may_ask_to_draw():
    assert offered().refusal(2, c.Draw()) == "not_your_turn"


def test_a_claim_cancels_the_draw():
    table = offered().play(1, c.Draw()).slap(2, 900).at(5000)
    assert (table.claimer(), len(table.state.players[1].hand)) == (2, 5)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (c.Pass(), c.Pass()),
        (c.Pass(), c.Claim()),
        (c.Draw(), c.Draw()),
        (c.Draw(), c.Pass()),
        (c.Draw(), c.Claim()),
        (c.Claim(), c.Pass()),
        (c.Claim(), c.Draw()),
        (c.Claim(), c.Claim()),
    ],
)
def test_a_seat_answers_each_discard_once(first, second):
    table = offered(lags={2: 100}).at(400).play(1, first)
    assert table.refusal(1, second) == "already_answered"


def test_the_discarder_has_no_answer():
    table = offered().at(400)
    assert table.refusal(0, c.Pass()) == table.refusal(0, c.Claim()) == "own_discard"


@pytest.mark.parametrize(("lag", "closes"), [(0, 2000), (180, 2180), (900, 2250)])
def test_the_window_allows_for_the_lag_of_a_rival_who_has_yet_to_answer(lag, closes):
    assert offered(lags={2: lag, 3: 0}).play(1, c.Draw()).due == closes


def test_it_allows_nothing_for_the_discarder_or_for_a_rival_who_passed():
    assert offered(lags={0: 250, 2: 200, 3: 30}).play(2, c.Pass()).due == 2030


@pytest.mark.parametrize("others_passed", [False, True])
def test_a_distant_claim_made_in_time_beats_the_waiting_draw(others_passed):
    table = offered(lags={2: 250}).play(1, c.Draw())
    if others_passed:
        table.play(3, c.Pass())
    assert table.slap(2, 1950).types()[-1] == "claimed"
    assert table.reactions() == [(2, 1950)]


def test_after_the_window_the_first_claim_to_arrive_takes_the_card():
    table = offered(lags={2: 0, 3: 250}).at(4000)
    slower = table.order(c.Claim())
    assert table.slap(2, 4100).claimer() == 2
    assert table.at(4200).refusal(3, slower, Reflex(4200, 250)) == "too_late"


def test_a_rival_who_passed_may_still_claim_after_the_window():
    assert offered().play(2, c.Pass()).slap(2, 2500).claimer() == 2


def test_no_claim_follows_the_draw():
    table = offered().at(2000)
    claim = table.order(c.Claim())
    assert table.play(1, c.Draw()).refusal(2, claim) == "too_late"


def test_there_is_nothing_to_pass_after_the_window():
    assert offered().at(2000).refusal(2, c.Pass()) == "window_closed"


def test_a_claim_may_declare_at_once_but_only_with_an_army():
    table = offered().at(400)
    assert table.refusal(2, c.Claim(declare=True)) == "no_army"
    assert table.play(3, c.Claim(declare=True)).types()[-2:] == ["claimed", "game_won"]


def test_a_late_timer_settles_the_window_as_it_stood():
    table = offered(lags={1: 200, 2: 0, 3: 0}).slap(3, 400).slap(2, 450).jump(9000)
    assert table.reactions() == [(3, 400), (2, 450)]
