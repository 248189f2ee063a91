from games.bots.review import Remark, review
from games.engine import commands as c
from tests.positions import JUNK, NEARLY, discard, game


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
