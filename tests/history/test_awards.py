import pytest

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


@pytest.mark.parametrize("leaving", [e.Resigned, e.StoodIn])
def test_nothing_that_a_stand_in_does_or_suffers_is_its_owners(leaving):
    won = game(NEARLY, "H7 D8 E9 O10 SKULL", JUNK[2], top="B6").play(0, c.Draw(), c.Declare())
    stand_ins = (
        claim(1, 2, (1, 200)),
        e.Discarded(1, Card.B6),
        claim(0, 1, (0, 600)),
        e.Attacked(1, 0, Card.SKULL),
        e.Buried(1, (Card.B6,)),
        *won.events,
    )
    assert given(leaving(1), *stand_ins) == {
        "quickest": [(0,), 600],
        "grabber": [(0,), 1],
        "generous": [(2,), 1],
    }


def test_what_a_player_did_before_leaving_and_after_returning_is_theirs():
    away = (e.StoodIn(0), claim(0, 1), e.Returned(0))
    assert given(claim(0, 1), *away, claim(0, 1), e.Resigned(0))["grabber"] == [(0,), 2]


def test_a_discard_that_the_clock_made_is_not_generous():
    assert "generous" not in given(e.TimedOut(0), e.Discarded(0, Card.B6), claim(1, 0))


def test_a_stored_matchs_awards_leave_out_the_stand_in(db, clock):
    table = table_with(*JUNK, top="SKULL").play(0, c.Resign())
    while "attacked" not in table.event_types():
        table.run_out_the_clock(clock)
    table.play(1, c.Resign())
    assert [award.feat for award in awards(table.match)] == ["robbed"]


def test_there_are_none_in_play_or_after_a_moderator_stops_the_match(db, clock):
    table = table_with(*JUNK, top="SKULL").play(0, c.Draw(), attack("SKULL", 1))
    assert awards(table.match) == ()
    call(table.id, c.Abort())
    assert awards(table.match) == ()
