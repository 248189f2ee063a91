from games.engine import commands as c
from games.referee import Reflex
from tests.positions import JUNK, NEARLY, attack, position
from tests.referee.bench import Bench, offered


def test_a_bot_claims_in_human_time():
    reactions = set()
    for seed in range(30):
        table = offered(bots=[3], seed=seed).next_duty()
        assert table.reactions() == [(3, table.now)]
        reactions.add(table.now)
    assert 900 <= min(reactions) < 1100 and 1400 < max(reactions) <= 1600


def test_a_bot_passes_at_once_on_a_card_it_does_not_want():
    assert offered(hands=JUNK[:2], bots=[1]).types()[-1] == "window_closed"


def test_a_quicker_person_beats_a_bot_whose_wish_stays_secret():
    assert offered(bots=[3]).slap(2, 800).reactions() == [(2, 800)]


def test_a_bots_claim_is_held_for_a_distant_person():
    table = offered(bots=[3], lags={2: 250})
    bots_reaction = offered(bots=[3]).due
    assert table.slap(2, bots_reaction - 20).claimer() == 2


def test_a_bot_too_slow_for_a_short_window_may_still_beat_the_draw():
    table = offered(bots=[3], window_ms=1000)
    assert table.at(1000).types()[-1] == "window_closed"
    assert table.at(1600).claimer() == 3


def test_but_not_a_draw_that_was_waiting():
    table = offered(bots=[3], window_ms=1000).play(1, c.Draw()).at(5000)
    assert table.types()[-2:] == ["window_closed", "drew"]


def test_a_bot_lets_people_read_the_deal_and_then_thinks_before_each_move():
    table = Bench(position(*JUNK, top="B6", bots=[0]))
    assert (table.at(2399).types(), table.at(2400).types()) == ([], ["drew"])
    assert (table.at(3299).types(), table.at(3300).types()) == (["drew"], ["drew", "discarded"])


def test_a_bot_answers_a_swap():
    table = Bench(position(JUNK[0], NEARLY, top="SWAP_CARD", bots=[1]))
    table.play(0, c.Draw(), attack("SWAP_CARD", 1, "H1"))
    assert table.at(900).types()[-2:] == ["cards_swapped", "turn_passed"]


def test_only_what_players_would_notice_needs_a_punctual_timer():
    assert offered().referee.duty.punctual
    assert Bench(position(*JUNK, bots=[0])).referee.duty.punctual
    assert not Bench(position(*JUNK)).referee.duty.punctual


def test_a_quicker_person_beats_a_bot_though_the_discard_was_slow_to_reach_them():
    table = offered(bots=[3], lags={2: 0})
    ((bot_at, _),) = table.referee.timing.window.claims()
    order, delivery = table.order(c.Claim()), 130
    table.at(bot_at - 60 + delivery).send(2, order, Reflex(bot_at - 60, 0))
    assert table.reactions() == [(2, bot_at - 60), (3, bot_at)]


def test_a_window_too_short_for_a_bot_does_not_show_that_it_wants_the_card():
    table = offered(bots=[3], window_ms=1000)
    assert table.referee.timing.window.claims()[0][0] > 1000
    table.at(300).play(2, c.Pass()).play(1, c.Draw())
    assert table.types()[-2:] == ["window_closed", "drew"]
