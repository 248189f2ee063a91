from dataclasses import replace

import pytest

from games.engine import Controller, Ending, Victory
from games.engine import commands as c
from games.referee.scenes import Countdown
from tests.positions import JUNK, NEARLY, discard, position, with_players
from tests.referee.bench import TURN_MS, Bench, offered, sealed

TEN_MINUTES = 600_000


def warned(*hands, **options):
    """Seat 0 is to draw, having timed out on its last turn."""
    state = position(*hands, top="B6 B9 B10 H9", **options)
    return Bench(with_players(state, timeouts=[int(seat == 0) for seat in range(len(hands))]))


def away(state, *seats):
    players = tuple(
        replace(player, controller=Controller.STAND_IN, timeouts=2) if seat in seats else player
        for seat, player in enumerate(state.players)
    )
    return replace(state, players=players)


def paused():
    return warned(JUNK[0], NEARLY, bots=[1]).next_duty()


def test_a_bot_stands_in_after_two_timeouts_in_a_row():
    table = Bench(position(*JUNK[:2], top="B6 B9 B10 H9"))
    assert table.at(3 * TURN_MS).state.people == (0, 1)
    assert table.at(3 * TURN_MS + 4000).state.away == (0,)


def test_a_move_between_two_timeouts_keeps_the_seat():
    assert warned(*JUNK).play(0, c.Draw()).next_duty().state.people == (0, 1, 2)


@pytest.mark.parametrize("answer", [c.Draw(), c.Claim()])
def test_so_does_a_draw_or_claim_that_waited_for_the_window(answer):
    table = sealed()
    table.referee.state = with_players(table.state, timeouts=(0, 1, 0, 0))
    assert table.play(1, answer).scene(0).view.players[1].timeouts == 1  # still a secret
    assert table.next_duty().next_duty().state.away == ()


def test_the_owner_must_return_before_playing():
    table = Bench(away(position(*JUNK), 0))
    assert table.refusal(0, c.Draw()) == table.refusal(0, c.Claim()) == "stand_in"
    assert table.play(0, c.Return()).due == TURN_MS
    assert table.play(0, c.Draw()).types() == ["returned", "drew"]


def test_a_stand_in_plays_at_a_bots_pace():
    assert Bench(away(position(*JUNK, top="B6"), 0)).at(3300).types() == ["drew", "discarded"]


def test_returning_gains_no_time_and_needs_an_absence():
    assert warned(*JUNK).at(20_000).play(0, c.Return()).due == TURN_MS
    assert offered().refusal(1, c.Return()) == "not_away"


def test_an_owner_who_returns_during_a_window_answers_in_the_stand_ins_place():
    table = Bench(away(position(*JUNK, NEARLY, top="B6"), 3)).play(0, c.Draw(), discard("B6"))
    assert table.scene(3).answer is None
    assert table.at(500).play(3, c.Return()).at(2000).types()[-1] == "window_closed"


def test_a_bot_plays_out_a_resigners_cards():
    table = Bench(position(*JUNK, top="B6")).play(0, c.Draw(), c.Resign())
    assert table.at(900).types()[-1] == "discarded"
    assert table.refusal(0, c.Return()) == table.refusal(0, c.Resign()) == "resigned"


def test_a_window_does_not_wait_for_a_resigner():
    table = sealed().play(1, c.Pass()).play(3, c.Pass())
    assert not table.play(2, c.Resign()).state.window_open


def test_resigning_and_returning_are_never_stale():
    table = Bench(away(position(*JUNK), 0)).play(0, c.Return(), c.Resign(), step=0)
    assert table.types() == ["returned", "resigned"]


def test_play_pauses_when_stand_ins_hold_every_persons_seat():
    table = paused()
    before = table.state
    assert table.scene(0).countdown == Countdown("pause", TEN_MINUTES, TEN_MINUTES)
    assert table.at(TURN_MS + TEN_MINUTES - 1).state == before


def test_play_pauses_when_the_last_person_present_resigns():
    table = Bench(away(position(*JUNK), 1, 2)).at(5000).play(0, c.Resign())
    assert (table.state.paused, table.due) == (True, 5000 + TEN_MINUTES)


def test_the_match_is_abandoned_after_ten_minutes():
    assert paused().at(TURN_MS + TEN_MINUTES).state.phase.ending is Ending.ABANDONED


def test_returning_to_a_paused_window_opens_it_afresh():
    table = offered(hands=JUNK[:2])
    table.referee.state = away(table.state, 0, 1)
    assert table.at(300_000).play(1, c.Return()).due == 302_000
    assert table.slap(1, 400).reactions() == [(1, 400)]


def test_returning_to_a_paused_turn_starts_its_clock_again():
    table = Bench(away(position(*JUNK[:2]), 0, 1)).at(300_000).play(0, c.Return())
    assert table.due == 300_000 + TURN_MS


def game_dealt_without(seat, hands, rated=True, goal=(Victory.FIRST_TO, 5)):
    """A game dealt while `seat` was away, rigged for seat 0 to win on its first turn."""
    table = Bench(position(*hands, top="B6"), rated=rated).play(0, c.Draw(), c.Declare())
    table.referee.state = away(table.state, seat)
    table.next_duty().referee.state = away(position(*hands, top="B6", goal=goal), seat)
    return table


@pytest.mark.parametrize(("rated", "resigned"), [(True, (2,)), (False, ())])
def test_a_seat_that_a_stand_in_held_for_a_whole_rated_game_has_resigned(rated, resigned):
    table = game_dealt_without(2, (NEARLY, *JUNK[:2]), rated).play(0, c.Draw(), c.Declare())
    assert table.state.resigned == resigned


def test_part_of_a_rated_game_is_not_enough():
    table = game_dealt_without(2, (NEARLY, *JUNK[:2])).play(2, c.Return())
    table.referee.state = away(table.state, 1, 2)
    assert table.play(0, c.Draw(), c.Declare()).state.resigned == ()


def test_the_last_game_of_a_rated_match_counts_too():
    table = game_dealt_without(2, (NEARLY, *JUNK[:2]), goal=(Victory.FIRST_TO, 1))
    state = table.play(0, c.Draw(), c.Declare()).state
    assert (state.resigned, state.phase.ending) == ((2,), Ending.VICTORY)


def test_a_stand_in_cannot_win_a_rated_match_with_a_whole_game_of_its_own():
    table = game_dealt_without(0, (NEARLY, *JUNK[:2]), goal=(Victory.FIRST_TO, 1))
    table.next_duty().next_duty()
    assert (table.state.resigned, table.types()[-1]) == ((0,), "game_won")


def test_the_rival_of_an_absent_player_keeps_the_game_that_ends_the_match():
    table = game_dealt_without(1, (NEARLY, JUNK[0])).play(0, c.Draw(), c.Declare())
    assert table.types()[-3:] == ["game_won", "resigned", "ended"]
