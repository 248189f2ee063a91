import pytest

from games.engine import ClaimMode, parse_cards
from games.engine import commands as c
from games.referee import Instruct, Vote, motions
from tests.positions import JUNK, NEARLY, discard, position
from tests.referee.bench import HOUR, TURN_MS, Bench, offered, sealed, slow


def live(**options):
    return Bench(position(*JUNK, top="B6 B9", **options), lags=dict.fromkeys(range(3), 0))


def all_vote(table, hours):
    for seat in table.state.people:
        table.play(seat, Vote(hours))
    return table


def test_a_match_is_adjourned_only_when_everyone_agrees_and_then_resumed_as_it_was():
    table = live().at(20_000).play(0, Vote(72)).play(1, Vote(72))
    assert (table.due, table.scene(2).motion.agreed) == (TURN_MS, (0, 1))
    table.play(2, Vote(72))
    assert (table.due, table.state.rules.claims) == (20_000 + 72 * HOUR, ClaimMode.SEALED)
    assert table.play(0, c.Draw(), discard("B6")).types()[-1] == "window_closed"

    assert all_vote(table.at(HOUR), 0).scene(0).turn_hours == 72  # B6 must not turn into a race
    table.play(1, c.Draw())
    assert (table.due, table.state.rules.claims) == (HOUR + TURN_MS, ClaimMode.RACE)
    assert table.scene(0).motion is None


def test_a_vote_neither_winds_the_clock_nor_makes_a_move_stale():
    table = live().at(20_000)
    draw = table.order(c.Draw())
    assert table.play(1, Vote(24)).due == TURN_MS and table.send(0, draw).events("drew")


def test_one_vote_against_ends_a_motion_and_another_length_starts_afresh():
    table = live().play(0, Vote(24)).play(1, Vote(24)).play(2, Vote(72))
    assert table.scene(0).motion.agreed == (2,)
    assert table.play(0, Vote(72, agrees=False)).scene(0).motion is None


def test_voting_twice_says_nothing_new():
    assert live().play(0, Vote(24), Vote(24)).types() == ["voted"]


def test_bots_and_resigners_have_no_vote_but_someone_who_is_away_has():
    assert live(bots=(2,)).play(1, c.Resign()).play(0, Vote(12)).scene(0).turn_hours == 12
    table = live()
    table.referee.apply(c.StandIn(2))
    assert all_vote(table, 12).scene(0).turn_hours == 0
    assert table.play(2, c.Return(), Vote(12)).scene(0).turn_hours == 12


def test_a_motion_is_carried_when_the_last_holdout_resigns():
    table = live().play(0, Vote(24)).play(1, Vote(24))
    table.referee.apply(c.Act(2, c.Resign()))  # as deleting an account does
    assert table.jump(0).scene(0).turn_hours == 24


def test_a_vote_to_resume_counts_only_while_its_player_is_at_the_table():
    table = slow(*JUNK[:2]).play(0, Vote(0)).at(HOUR).play(1, Vote(0))
    assert (table.scene(0).turn_hours, table.scene(0).motion.agreed) == (24, (1,))
    table.lags[1] = 0
    assert table.play(0, Vote(0)).scene(0).turn_hours == 0


def test_an_open_window_is_settled_under_the_old_rules_first():
    table = all_vote(sealed(hands=JUNK).play(2, c.Claim()), 24)
    assert table.scene(0).turn_hours == 0
    assert (table.play(1, c.Pass()).claimer(), table.scene(0).turn_hours) == (2, 24)


def test_a_proposal_to_adjourn_lapses():
    table = live().play(0, Vote(24)).play(1, Vote(24))
    table.referee.now = motions.LIVE_MOTION_MS
    table.referee.receive(2, table.order(Vote(24)))
    assert table.scene(0).motion.agreed == (2,)


def test_nobody_can_bury_the_record_in_votes():
    table = live()
    for _ in range(motions.AYES_A_GAME):
        table.play(1, Vote(24), Vote(24, agrees=False))
    assert table.refusal(1, Vote(24)) == "too_many_votes"
    assert table.play(0, Vote(24)).play(1, Vote(24, agrees=False)).scene(0).motion is None


def test_a_bots_late_claim_does_not_outlive_the_race():
    table = offered(hands=(*JUNK, NEARLY), bots=(3,), window_ms=500).at(600)
    assert all_vote(table, 24).at(HOUR).events("claimed") == []


def test_resuming_a_sealed_table_asks_people_again_and_keeps_their_lists():
    table = slow(*JUNK).play(1, Instruct(wanted=parse_cards("B6")))
    table.lags |= dict.fromkeys(range(3), 0)
    all_vote(table, 0).play(0, c.Draw(), discard("B6"))
    assert (list(table.referee.waits), table.scene(1).orders.wanted) == ([1, 2], parse_cards("B6"))


@pytest.mark.parametrize(
    "vote", [Vote(0), Vote(5), Vote(-24), Vote(10**30), Vote(24, agrees=False)]
)
def test_a_pace_that_is_not_on_offer_is_refused(vote):
    assert live().refusal(0, vote) == "bad_pace"


def test_a_correspondence_match_that_everyone_has_left_is_abandoned_after_a_week():
    table = slow(*JUNK[:2], top="")
    while not table.state.paused:
        table.next_duty()
    assert table.due - table.now == 7 * 24 * HOUR and list(table.referee.waits) == [0, 1]
    assert table.next_duty().state.phase.ending == "abandoned"
