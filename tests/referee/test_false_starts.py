from contextlib import suppress

import pytest

from games.engine import Refused
from games.engine import commands as c
from games.referee import BotSpeed, Reflex
from tests.positions import JUNK, discard, position
from tests.referee.bench import Bench, offered, sealed


def test_only_rivals_are_given_the_token():
    table = offered()
    assert table.scene(0).token == table.scene(None).token == ""
    assert table.scene(1).token == table.scene(3).token != ""


@pytest.mark.parametrize("window", [offered, sealed])
def test_a_claim_must_carry_this_discards_token(window):
    table = window().at(500)
    assert table.refusal(2, c.Claim(), token=window().scene(2).token) == "bad_token"


def test_a_claim_within_100_ms_is_a_false_start():
    assert offered().at(99).refusal(2, c.Claim()) == "false_start"
    assert offered().at(400).refusal(2, c.Claim(), Reflex(99, 0)) == "false_start"
    assert offered().slap(2, 100).claimer() == 2


def test_a_press_with_no_card_on_offer_is_a_false_start():
    assert Bench(position(*JUNK)).refusal(2, c.Claim()) == "false_start"


def test_so_is_a_press_made_before_the_discard_reached_the_page():
    table = offered().at(150)
    assert table.refusal(2, c.Claim(), token="", step=table.state.step - 1) == "false_start"


def test_a_false_start_locks_the_seat_out_for_a_second():
    table = offered().at(50)
    table.refusal(2, c.Claim())
    assert table.at(1049).refusal(2, c.Claim()) == "locked_out"
    assert table.slap(2, 1050).claimer() == 2


def test_a_lockout_stops_no_other_seat_and_no_other_move():
    table = offered().at(50)
    table.refusal(1, c.Claim())
    assert table.play(1, c.Draw()).scene(1).answer == "draw"
    assert table.slap(2, 300).claimer() == 2


def test_losing_a_race_is_no_false_start():
    table = offered()
    beaten = table.order(c.Claim())
    table.slap(2, 400)
    assert table.at(600).refusal(3, beaten) == "too_late"
    assert table.at(900).refusal(3, c.Claim()) == "too_late"  # the page has dropped the token
    assert table.play(2, discard("B1")).refusal(3, beaten) == "too_late"
    assert table.slap(3, 200).claimer() == 3


@pytest.mark.parametrize(("lag", "allowed"), [(0, 0), (200, 200), (900, 250)])
def test_a_late_slap_is_judged_from_when_its_player_saw_the_card_go(lag, allowed):
    table = offered(lags={3: lag}).slap(2, 400).next_duty()
    gone = table.referee.timing.offer_gone
    assert table.at(gone + 600 + allowed).refusal(3, c.Claim()) == "too_late"
    assert table.at(gone + 601 + allowed).refusal(3, c.Claim()) == "false_start"


def test_it_is_still_only_late_if_the_next_card_has_just_fallen():
    table = offered().slap(2, 400).at(800).play(2, discard("B1")).at(850)
    assert table.refusal(3, c.Claim(), token="") == "too_late"
    assert table.refusal(3, c.Claim(), Reflex(50, 0)) == "too_late"
    assert table.slap(3, 300).claimer() == 3


@pytest.mark.parametrize("speed", [BotSpeed.NORMAL, BotSpeed.QUICK])
@pytest.mark.parametrize("lag", [0, 40, 250])
@pytest.mark.parametrize("every", [30, 110, 170, 290])
def test_mashing_while_a_bot_thinks_loses_to_an_ordinary_reaction(every, lag, speed):
    table = Bench(position(*JUNK, top="B6 H9", bots=[1]), lags={0: 0, 2: lag})
    table.referee.timing.bot_speeds = {0: speed, 2: speed}
    table.play(0, c.Draw(), discard("B6")).play(2, c.Pass()).next_duty()
    drew, falls = table.now, table.due
    assert table.types()[-1] == "drew"

    for arrival in range(drew + 10, falls + 500, every):
        table.at(arrival)
        saw_it = arrival - lag >= falls
        order = table.order(c.Claim()) if saw_it else table.order(c.Claim(), token="")
        with suppress(Refused):
            table.send(2, order, Reflex(arrival - falls, lag) if saw_it else None)
    assert not table.events("claimed")
    assert table.slap(0, 500).at(falls + 900).claimer() == 0


def test_sealed_claims_have_no_false_starts():
    assert sealed().play(2, c.Claim()).scene(2).answer == "claim"
    assert sealed().refusal(2, c.Claim(), token="") == "bad_token"
