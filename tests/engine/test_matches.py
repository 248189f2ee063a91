from dataclasses import replace

import pytest

from games.engine import Goal, Victory, standings
from games.engine import commands as c
from tests.positions import JUNK, NEARLY, attack, discard, game, position, with_players


def won(hand=NEARLY, top="B6", rivals=JUNK[1:], goal=(Victory.FIRST_TO, 5), **tallies):
    g = game(hand, *rivals, top=top, goal=goal)
    g.state = with_players(g.state, **tallies)
    return g.play(0, c.Draw(), c.Declare())


def scores(g):
    return [player.score for player in g.state.players]


def places(state):
    return [(standing.seat, standing.place) for standing in standings(state)]


def test_rule_26_first_to_five():
    assert won(wins=(3, 4, 4)).view(0).stage == "intermission"
    assert won(wins=(4, 4, 4)).view(0).ending == "victory"
    assert scores(won()) == [0, 0, 0]


def test_rule_27_losers_score_their_hands_and_special_cards_cost_100():
    g = won(rivals=(JUNK[1], "SKULL POTION B1 B2 B3"), goal=(Victory.LOWEST_SCORE, 5))
    assert scores(g) == [0, 28, 206]


def test_rule_27_after_five_games_the_lowest_total_wins():
    goal = (Victory.LOWEST_SCORE, 5)
    assert won(goal=goal, wins=(1, 1, 1)).view(0).ending is None
    g = won(goal=goal, wins=(3, 1, 0), score=(90, 50, 100))
    assert g.view(0).ending == "victory"
    assert places(g.state) == [(1, 1), (0, 2), (2, 3)]


@pytest.mark.parametrize(
    ("hand", "top", "points"),
    [(NEARLY, "B6", 60), (NEARLY, "POTION", 60), ("H2 H3 H4 H5 H11", "H6", 20)],
)
def test_rule_28_only_the_winner_scores(hand, top, points):
    assert scores(won(hand, top, goal=(Victory.RACE_TO, 1000))) == [points, 0, 0]


def test_rule_28_the_first_to_reach_the_target_wins():
    goal = (Victory.RACE_TO, 1000)
    assert won(goal=goal, score=(939, 999, 0)).view(0).ending is None
    assert won(goal=goal, score=(940, 999, 0)).view(0).ending == "victory"


@pytest.mark.parametrize(
    ("victory", "printed", "least", "most"),
    [
        (Victory.FIRST_TO, 5, 1, 20),
        (Victory.LOWEST_SCORE, 5, 1, 20),
        (Victory.RACE_TO, 1000, 50, 5000),
    ],
)
def test_rule_29_the_figures_can_be_agreed(victory, printed, least, most):
    assert Goal.printed(victory).figure == printed
    assert won(goal=(victory, least)).view(0).ending == "victory"
    assert won(goal=(victory, most)).view(0).ending is None
    for figure in (least - 1, most + 1):
        with pytest.raises(ValueError, match="takes a figure"):
            Goal(victory, figure)


def test_rule_30_places_go_by_the_measure_then_wins_and_ties_are_shared():
    state = position(*JUNK, NEARLY, goal=(Victory.RACE_TO, 1000))
    state = with_players(state, score=(200, 200, 300, 200), wins=(2, 3, 1, 3))
    assert places(state) == [(2, 1), (1, 2), (3, 2), (0, 4)]


def test_rule_30_resigners_rank_last_and_the_last_seat_wins():
    g = game(*JUNK)
    g.state = with_players(g.state, wins=(4, 3, 0))
    assert g.play(0, c.Resign()).view(2).ending is None
    assert g.refusal(0, c.Resign()) == "resigned"
    assert g.play(1, c.Resign()).view(2).ending == "resignation"
    assert places(g.state) == [(2, 1), (1, 2), (0, 3)]


def test_rule_30_a_resigned_seat_cannot_win_the_match():
    g = game(NEARLY, *JUNK[1:], top="B6", goal=(Victory.FIRST_TO, 1))
    g.play(0, c.Resign(), c.Draw(), c.Declare())
    assert g.view(1).stage == "intermission"
    assert places(g.state)[-1] == (0, 3)


def test_a_match_ends_when_its_last_person_resigns():
    assert game(*JUNK, bots=(1, 2)).play(0, c.Resign()).view(0).ending == "resignation"


def at_turn(g, turn, **fields):
    g.state = replace(g.state, turn=turn - 1, **fields)
    return g.play(0, c.Draw())


@pytest.mark.parametrize("move", [discard("H1"), attack("SKULL", 1)])
def test_rule_31_a_game_of_200_turns_is_void_and_dealt_again(move):
    assert at_turn(game(*JUNK, top="SKULL"), 199).play(0, move).state.awaited == 1
    g = at_turn(game(*JUNK, top="SKULL"), 200, starter=2).play(0, move)
    assert g.view(0).stage == "intermission"
    g.do(c.Deal())
    assert (g.view(0).game, g.state.turn, g.state.awaited) == (1, 0, 2)


def test_rule_31_two_void_games_in_a_row_end_the_match():
    g = at_turn(game(*JUNK), 200, voids_in_a_row=1).play(0, discard("H1"))
    assert g.view(0).ending == "void_games"
    assert g.refusal(1, c.Draw()) == "match_over"


def test_rule_31_the_last_turn_can_still_win_and_breaks_the_row():
    g = at_turn(game(NEARLY, JUNK[1], top="B6"), 200, voids_in_a_row=1).play(0, c.Declare())
    assert (g.state.last_game.winner, g.state.voids_in_a_row) == (0, 0)


def test_the_next_game_is_dealt_when_every_person_is_ready():
    g = game(NEARLY, *JUNK[1:], top="B6", bots=(2,)).play(0, c.Draw(), c.Declare(), c.Ready())
    assert g.refusal(0, c.Ready()) == "already_ready"
    assert (g.play(1, c.Ready()).view(0).stage, g.view(0).game) == ("drawing", 2)


def test_nobody_waits_for_a_resigner_to_be_ready():
    g = won().play(0, c.Ready()).play(1, c.Ready()).play(2, c.Resign())
    assert g.view(0).stage == "drawing"


def test_two_timeouts_in_a_row_bring_a_stand_in_until_the_owner_returns():
    g = game(*JUNK[:2], bots=(1,))
    assert g.do(c.TimeOut()).state.people == (0,)
    assert g.play(0, c.Return()).do(c.TimeOut()).state.people == (0,)
    assert (g.do(c.TimeOut()).state.away, g.state.paused) == ((0,), True)
    assert (g.play(0, c.Return()).state.people, g.state.paused) == ((0,), False)
