from random import Random

import pytest

from games.engine import Refused
from games.engine import commands as c
from games.referee import Reflex
from tests.positions import with_players
from tests.referee.bench import offered

NEAR = {1: 0, 2: 0, 3: 0}


def claimed(elapsed, round_trip):
    table = offered().at(elapsed)
    return table.send(2, table.order(c.Claim()), Reflex(elapsed, round_trip))


@pytest.mark.parametrize(("round_trip", "reaction"), [(0, 700), (80, 620), (250, 450), (600, 450)])
def test_a_reaction_is_credited_with_the_round_trip_up_to_250_ms(round_trip, reaction):
    assert claimed(700, round_trip).reactions() == [(2, reaction)]


def test_no_credit_makes_a_reaction_quicker_than_a_false_start():
    assert claimed(120, 250).reactions() == [(2, 100)]


def test_a_reaction_counts_from_when_the_socket_was_sent_the_discard():
    table = offered().at(700)
    assert table.send(2, table.order(c.Claim()), Reflex(550, 50)).reactions() == [(2, 500)]


def test_a_claim_from_anywhere_else_is_timed_from_the_stored_time_with_no_credit():
    assert offered(lags={2: 200}).at(700).play(2, c.Claim()).reactions() == [(2, 700)]


def test_a_socket_that_counted_through_a_pause_or_an_outage_is_timed_from_the_stored_time():
    table = offered().at(700)
    table.send(2, table.order(c.Claim()), Reflex(90_700, 50))
    assert table.reactions() == [(2, 700)]


def test_the_quicker_player_wins_although_their_claim_arrives_second():
    table = offered(lags={2: 10, 3: 240}).slap(2, 500).slap(3, 450)
    assert table.reactions() == [(3, 450), (2, 500)]


def test_everyone_is_shown_the_reaction_of_a_loser_who_arrived_during_the_hold():
    table = offered(lags={2: 0, 3: 200}).slap(2, 500).slap(3, 530)
    assert table.reactions() == [(2, 500), (3, 530)]


def test_a_claim_is_not_held_for_rivals_who_are_not_connected():
    assert offered(lags={0: 250, 2: 100}).slap(2, 500).claimer() == 2


@pytest.mark.parametrize(("lag", "held"), [(0, 50), (100, 150), (250, 300), (5000, 300)])
def test_a_claim_is_held_while_a_quicker_one_could_be_on_its_way(lag, held):
    assert offered(lags={2: 0, 3: lag}).slap(2, 500).due == 500 + held


def test_a_distant_claim_is_not_held_for_a_near_rival():
    assert offered(lags={2: 200, 3: 20}).slap(2, 500).claimer() == 2


def test_the_hold_ends_when_the_last_rival_passes():
    table = offered(lags={2: 0, 3: 250}).slap(2, 500).at(550)
    assert table.state.window_open
    assert table.play(3, c.Pass()).claimer() == 2


def test_the_hold_may_outlast_the_window():
    table = offered(lags={2: 0, 3: 250}).play(1, c.Draw()).slap(2, 2100).slap(3, 2050)
    assert table.claimer() == 3


def test_a_dead_heat_does_not_stretch_the_hold_past_300_ms():
    assert offered(lags={2: 0, 3: 250}).slap(2, 500).slap(3, 505).due == 800


@pytest.mark.parametrize(("behind", "winner"), [(10, 2), (11, 3)])
def test_within_10_ms_is_a_dead_heat_which_the_nearest_wins(behind, winner):
    assert offered(lags=NEAR).slap(3, 500).slap(2, 500 + behind).at(900).claimer() == winner


def test_more_fingers_win_a_dead_heat_and_nothing_else():
    assert offered(lags=NEAR).slap(2, 500).slap(3, 505, fingers=2).at(900).claimer() == 3
    assert offered(lags=NEAR).slap(2, 500).slap(3, 520, fingers=5).at(900).claimer() == 2


def test_the_more_aggressive_player_wins_a_dead_heat_of_equal_fingers():
    table = offered(lags=NEAR)
    table.referee.state = with_players(table.state, attacks=(0, 0, 0, 1))
    assert table.slap(2, 500).slap(3, 505).at(900).claimer() == 3


def test_the_later_fingers_of_a_slap_count_and_keep_the_first_fingers_time():
    table = offered(lags={2: 0, 3: 0}).slap(2, 500).slap(3, 505).slap(3, 560, fingers=2)
    assert table.at(900).reactions() == [(3, 505), (2, 500)]


def test_a_second_slap_adds_no_fingers():
    table = offered(lags={1: 250}).slap(2, 500).at(700)
    assert table.refusal(2, c.Claim(), fingers=3) == "already_answered"


def test_rated_matches_ignore_fingers():
    table = offered(lags=NEAR, rated=True).slap(2, 500).slap(3, 505, fingers=4)
    assert table.refusal(3, c.Claim(), fingers=5) == "already_answered"
    assert table.at(900).claimer() == 2


def test_with_honest_lag_up_to_250_ms_the_quicker_player_always_wins():
    rng = Random(0)
    for _ in range(600):
        lags = {seat: rng.choice([0, 250, rng.randint(0, 250)]) for seat in (1, 2, 3)}
        quickest = rng.choice([rng.randint(100, 2000), rng.randint(1900, 1999)])
        winner, *others = rng.sample([1, 2, 3], rng.randint(1, 3))
        reactions = {winner: quickest} | {seat: quickest + rng.randint(11, 200) for seat in others}
        table = offered(lags=lags)
        if 1 not in reactions:
            table.play(1, c.Draw())
        orders = {seat: table.order(c.Claim()) for seat in reactions}
        accepted = {}
        for arrival, seat in sorted((ms + lags[seat], seat) for seat, ms in reactions.items()):
            try:
                table.at(arrival).send(seat, orders[seat], Reflex(arrival, lags[seat]))
                accepted[seat] = reactions[seat]
            except Refused:
                continue
        table.at(min(reactions[seat] + lags[seat] for seat in reactions) + 300)
        assert (table.claimer(), dict(table.reactions())) == (winner, accepted), (lags, reactions)


@pytest.mark.parametrize(
    ("lag", "drawing", "timed"),
    [(0, 10, 310), (0, 30, 330), (100, 70, 330), (100, 150, 410), (240, 70, 360)],
)
def test_a_page_that_is_slow_to_draw_is_allowed_up_to_40_ms_within_the_cap(lag, drawing, timed):
    table = offered(lags={2: lag})
    order, elapsed = table.order(c.Claim(), reaction_ms=300), lag + drawing + 300
    table.at(elapsed).send(2, order, Reflex(elapsed, lag))
    assert table.reactions() == [(2, timed)]


@pytest.mark.parametrize(("reflex", "timed"), [(Reflex(400, 0), 360), (None, 400)])
def test_so_a_page_that_lies_gains_no_more_and_one_that_was_not_timed_gains_nothing(reflex, timed):
    table = offered().at(400)
    table.send(2, table.order(c.Claim(), reaction_ms=0), reflex)
    assert table.reactions() == [(2, timed)]


def test_the_hold_waits_for_a_quicker_player_on_a_slower_page():
    table = offered(lags={2: 0, 3: 100})
    slow_page = table.order(c.Claim(), reaction_ms=300)
    table.at(345).send(2, table.order(c.Claim(), reaction_ms=315), Reflex(345, 0))
    table.at(470).send(3, slow_page, Reflex(470, 100))
    assert table.at(1000).reactions() == [(3, 330), (2, 345)]
