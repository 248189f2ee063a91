from games.engine import commands as c
from games.referee.scenes import Countdown
from tests.positions import JUNK, NEARLY, attack, cards, discard, position
from tests.referee.bench import TURN_MS, Bench, offered


def swapping():
    table = Bench(position(JUNK[0], NEARLY, JUNK[1], top="SWAP_CARD"))
    return table.at(20_000).play(0, c.Draw(), attack("SWAP_CARD", 1, "H1"))


def between_games(**options):
    table = Bench(position(NEARLY, *JUNK[:2], top="B6", **options))
    return table.at(1000).play(0, c.Draw(), c.Declare())


def test_one_clock_covers_the_whole_turn():
    table = Bench(position(*JUNK, top="STEAL_1")).at(20_000)
    assert table.play(0, c.Draw(), attack("STEAL_1", 1)).due == TURN_MS
    assert table.scene(2).countdown == Countdown("turn", TURN_MS, 10_000)


def test_the_next_turn_starts_when_the_window_closes_or_the_card_is_claimed():
    assert offered().at(2000).due == 2000 + TURN_MS
    assert offered().slap(2, 500).due == 500 + TURN_MS
    assert offered().slap(2, 9000).due == 9000 + TURN_MS


def test_the_next_turn_starts_when_an_attack_ends():
    table = Bench(position(*JUNK, top="SKULL")).at(5000).play(0, c.Draw(), attack("SKULL", 2))
    assert table.due == 5000 + TURN_MS


def test_a_timeout_draws_and_gives_up_the_least_useful_card():
    table = Bench(position(NEARLY, JUNK[0], top="H12"))
    assert table.at(TURN_MS - 1).types() == []
    assert table.at(TURN_MS).types() == ["timed_out", "drew", "discarded"]
    assert table.state.offer.card in cards("H11 H12")


def test_a_timeout_draws_no_second_card():
    table = Bench(position(*JUNK, top="B6")).play(0, c.Draw())
    assert table.next_duty().types() == ["drew", "timed_out", "discarded"]


def test_a_timeout_declares_if_it_can():
    assert Bench(position(NEARLY, JUNK[0], top="B6")).next_duty().types()[-1] == "game_won"


def test_a_timeout_never_attacks():
    table = Bench(position("SKULL SKULL STEAL_1 STEAL_2 STEAL_3", JUNK[0], top="SWAP_HANDS"))
    assert table.next_duty().types() == ["timed_out", "drew", "discarded"]


def test_a_timeout_draws_rather_than_claims():
    table = offered(hands=(JUNK[0], NEARLY)).at(2000).next_duty()
    assert table.types()[-3:] == ["timed_out", "drew", "discarded"]


def test_a_timeout_keeps_the_card_just_claimed():
    table = offered(hands=(JUNK[0], "H11 D11 E11 O12 H12")).slap(1, 500).next_duty()
    assert table.state.offer.seat == 1 and table.state.offer.card != "B6"


def test_the_victim_of_a_swap_has_a_clock_of_their_own():
    table = swapping()
    assert table.due == 20_000 + TURN_MS
    assert table.next_duty().types()[-3:] == ["timed_out", "cards_swapped", "turn_passed"]
    assert (table.events("timed_out")[0].seat, table.events("cards_swapped")[0].received) == (
        1,
        "H11",
    )


def test_one_delay_times_out_one_player():
    table = Bench(position(*JUNK, top="B6")).jump(3_600_000)
    assert (len(table.events("timed_out")), table.due) == (1, 3_602_000)


def test_a_move_after_the_deadline_is_stale():
    table = Bench(position(*JUNK, top="B6")).play(0, c.Draw())
    late = table.order(discard("B6"))
    assert table.jump(TURN_MS).refusal(0, late) == "stale"


def test_the_next_game_is_dealt_after_a_countdown_that_readiness_does_not_restart():
    table = between_games().at(6000).play(1, c.Ready())
    assert table.scene(0).countdown == Countdown("deal", 15_000, 10_000)
    assert table.at(15_999).types()[-1] == "readied"
    assert (table.at(16_000).types()[-1], table.due) == ("dealt", 16_000 + TURN_MS)


def test_or_as_soon_as_every_person_is_ready():
    table = between_games(bots=[2]).play(0, c.Ready()).play(1, c.Ready())
    assert table.types()[-1] == "dealt"


def test_the_countdown_shows_neither_a_held_claim_nor_a_bots_plan():
    held = offered(lags={3: 250}).slap(2, 500)
    planned = offered(bots=[3]).at(500)
    assert held.scene(0).countdown == planned.scene(0).countdown == Countdown("window", 2000, 1500)


def test_a_finished_match_has_no_clock():
    table = Bench(position(*JUNK[:2])).play(0, c.Resign())
    assert (table.referee.duty, table.scene(1).countdown) == (None, None)
    assert table.refusal(1, c.Claim()) == "match_over"
