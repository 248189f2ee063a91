from random import Random

import pytest

from games.bots import BOTS, Level
from games.bots.review import Remark, review
from games.engine import Goal, Rules, Victory, legal_moves, parse_card
from games.engine import commands as c
from tests.bots.watching import RANDOM, decisions
from tests.positions import JUNK, NEARLY, attack, discard, game


def offered(hand, card):
    return game(JUNK[0], hand, top=card).play(0, c.Draw(), discard(card)).view(1)


def drew(hand, card):
    return game(hand, JUNK[1], top=card).play(0, c.Draw()).view(0)


def test_letting_a_winning_card_go_is_a_missed_win():
    assert review(offered(NEARLY, "B6"), c.Pass()) == Remark("missed_win", c.Claim(declare=True))


def test_not_declaring_is_a_missed_win():
    assert review(drew(NEARLY, "B6"), discard("H11")) == Remark("missed_win", c.Declare())


def test_letting_a_potion_go_is_a_missed_claim():
    seen = offered("H2 D3 E4 H11 D11", "POTION")
    assert review(seen, c.Pass()) == Remark("missed_claim", c.Claim())
    assert review(seen, c.Claim()) is None


def test_breaking_up_an_army_is_marked_but_either_spare_may_go():
    seen = drew(NEARLY, "E10")
    remark = review(seen, discard("D3"))
    assert remark.kind == "better_move" and remark.better in (discard("H11"), discard("E10"))
    assert review(seen, discard("H11")) is review(seen, discard("E10")) is None


def test_a_useless_claim_is_marked():
    assert review(offered(NEARLY, "B10"), c.Claim()) == Remark("better_move", c.Pass())


def test_giving_or_swapping_away_an_army_is_marked():
    seen = drew("H2 D3 E4 POTION H11", "SWAP_HANDS")
    assert review(seen, attack("SWAP_HANDS", 1)).kind == "better_move"
    g = game(JUNK[0], NEARLY, top="SWAP_CARD").play(0, c.Draw(), attack("SWAP_CARD", 1, "H1"))
    assert review(g.view(1), c.Give(parse_card("D3"))).better == c.Give(parse_card("H11"))


def test_moves_that_decide_nothing_are_not_marked():
    g = game(NEARLY, JUNK[1])
    assert review(g.view(0), c.Draw()) is review(g.view(0), c.Resign()) is None


def marked(bot, rules):
    """The share of a bot's decisions that are marked. Every suggestion must be legal."""
    made = [each for seed in range(3) for each in decisions(bot, rules, Random(seed))]
    remarks = [(seen, remark) for seen, move in made if (remark := review(seen, move))]
    assert all(remark.better in legal_moves(seen) for seen, remark in remarks)
    return len(remarks) / len(made)


@pytest.mark.parametrize(
    "goal", [(Victory.FIRST_TO, 1), (Victory.LOWEST_SCORE, 2), (Victory.RACE_TO, 150)]
)
def test_the_strongest_bot_is_never_marked(goal):
    assert marked(BOTS[Level.CUNNING], Rules(3, Goal(*goal))) == 0


def test_a_sensible_player_is_rarely_marked_and_a_random_one_often():
    rules = Rules(4, Goal(Victory.FIRST_TO, 2))
    assert marked(BOTS[Level.SENSIBLE], rules) < 0.08
    assert marked(RANDOM, rules) > 0.15
