from games.engine import STANDARD_DECK, Card
from games.engine import commands as c
from games.engine import events as e
from games.engine.commands import Bid
from games.history.awards import awards, awards_in
from games.matches.play import call
from tests.positions import JUNK, NEARLY, attack, game
from tests.tables import table_with


def given(*events):
    return {feat.value: rest for feat, *rest in awards_in(events, STANDARD_DECK)}


def claim(seat, discarder, *race):
    return e.Claimed(seat, Card.B6, discarder, tuple(Bid(*bid) for bid in race))


def test_the_quickest_guar_is_one_that_won_its_race():
    found = given(claim(0, 2, (0, 410), (1, 405)), claim(1, 2, (1, 520)), claim(1, 0))
    assert found == {"quickest": [(0,), 410], "grabber": [(1,), 2], "generous": [(2,), 2]}


def test_the_most_robbed_lost_most_cards_and_a_swap_is_no_loss():
    table = game("STEAL_1 H7 D12 E1 O7", *JUNK[1:], top="STEAL_3 B2 B3 B4 B5 SWAP_HANDS")
    table.play(0, c.Draw(), attack("STEAL_1", 1), attack("STEAL_3", 1))
    table.play(1, c.Draw(), attack("SWAP_HANDS", 2))
    assert given(*table.events) == {"robbed": [(1,), 4], "raider": [(0,), 2]}


def test_one_card_short_is_for_a_loser_with_four_of_an_army():
    table = game(NEARLY, "H7 D8 E9 O10 SKULL", JUNK[2], top="B6").play(0, c.Draw(), c.Declare())
    assert given(*table.events) == {"short": [(1,), 1]}


def test_two_may_share_an_award_but_not_three():
    assert given(claim(0, 3), claim(1, 3))["grabber"] == [(0, 1), 1]
    assert "grabber" not in given(claim(0, 3), claim(1, 3), claim(2, 3))


def test_there_are_none_in_play_or_after_a_moderator_stops_the_match(db, clock):
    table = table_with(*JUNK, top="SKULL").play(0, c.Draw(), attack("SKULL", 1))
    assert awards(table.match) == ()
    call(table.id, c.Abort())
    assert awards(table.match) == ()
