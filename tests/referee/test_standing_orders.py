import pytest

from games.engine import Card, parse_card, parse_cards
from games.engine import commands as c
from games.referee import Instruct, StandingOrders
from tests.positions import JUNK, NEARLY, attack, discard
from tests.referee.bench import HOUR, offered, sealed, slow

ASK = Instruct(ask=True)


def wants(text, gift=None):
    return Instruct(wanted=parse_cards(text), gift=gift and parse_card(gift))


def listed(table, seat):
    return " ".join(table.scene(seat).orders.wanted)


def test_by_default_a_window_closes_at_once():
    table = slow(*JUNK).play(0, c.Draw(), discard("B6"))
    assert (table.types()[-1], list(table.referee.waits), table.due) == (
        "window_closed",
        [1],
        24 * HOUR,
    )


def test_by_default_a_winning_card_is_claimed_and_declared_ahead_of_a_nearer_claim():
    table = slow().play(1, wants("B6")).play(0, c.Draw(), discard("B6"))
    assert table.claimer() == table.state.last_game.winner == 3


def test_a_listed_card_is_claimed_and_leaves_the_list():
    table = slow(*JUNK).play(2, wants("B6 H9")).play(0, c.Draw(), discard("B6"))
    assert (table.claimer(), list(table.referee.waits), listed(table, 2)) == (2, [2], "H9")


def test_a_drawn_card_leaves_the_list_and_one_lost_to_a_rival_does_not():
    table = slow(*JUNK).play(0, wants("B6 H9")).play(1, wants("H1")).play(2, wants("H1"))
    table.play(0, c.Draw(), discard("H1"))
    assert [listed(table, seat) for seat in range(3)] == ["H9", "", "H1"]


def test_a_list_holds_each_card_once_and_none_that_cannot_come():
    assert listed(slow(*JUNK).play(0, wants("B6 H1 B6 POTION H2")), 0) == "H2 B6 POTION"


@pytest.mark.parametrize(
    ("card", "gift", "lapsed"),
    [
        ("SKULL", None, [False, True, False]),
        ("STEAL_2", None, [False, True, False]),
        ("STEAL_3", None, [False, True, False]),
        ("STEAL_1", None, [True, True, False]),
        ("SWAP_HANDS", None, [True, True, False]),
        ("SWAP_CARD", "H1", [True, True, False]),
    ],
)
def test_a_list_lapses_when_an_attack_changes_that_hand(card, gift, lapsed):
    table = slow(*JUNK, top=card)
    for seat in range(3):
        table.play(seat, wants("B11", gift="D1" if seat == 1 else None))
    table.play(0, c.Draw(), attack(card, 1, gift))
    orders = [table.scene(seat).orders for seat in range(3)]
    assert [each.lapsed for each in orders] == [not each.wanted for each in orders] == lapsed


def test_a_new_deal_clears_the_list_and_the_gift_but_not_asking():
    table = slow(NEARLY, JUNK[1]).play(1, Instruct(True, (Card.B11,), Card.D1))
    table.play(0, c.Draw(), c.Declare()).next_duty()
    assert table.scene(1).orders == StandingOrders(ask=True)


def test_a_named_gift_is_given_at_once_and_only_once():
    table = slow(*JUNK, top="SWAP_CARD").play(2, wants("", gift="E7"))
    table.play(0, c.Draw(), attack("SWAP_CARD", 2, "H1"))
    assert table.events("cards_swapped")[0].received is Card.E7
    assert (list(table.referee.waits), table.scene(2).orders.gift) == ([1], None)


def test_without_a_gift_a_swap_waits_and_naming_one_answers_it():
    table = slow(*JUNK, top="SWAP_CARD").play(0, c.Draw(), attack("SWAP_CARD", 2, "H1"))
    assert (list(table.referee.waits), table.due) == ([2], 24 * HOUR)
    assert table.play(2, wants("", gift="B1")).events("cards_swapped")[0].received is Card.B1


def test_a_gift_that_has_been_discarded_is_forgotten():
    table = slow(*JUNK).play(0, wants("", gift="H1"), c.Draw(), discard("H1"))
    assert table.scene(0).orders.gift is None


@pytest.mark.parametrize("hands", [JUNK, (*JUNK[:2], NEARLY)], ids=["useless", "winning"])
def test_asking_holds_a_window_for_a_quarter_of_the_turn_whatever_the_card(hands):
    table = slow(*hands).play(2, ASK).play(0, c.Draw(), discard("B6"))
    assert (list(table.referee.waits), table.due) == ([2], 6 * HOUR)
    assert table.next_duty().types()[-1] == "window_closed"
    assert table.due == 30 * HOUR and not table.events("timed_out")


@pytest.mark.parametrize("answer", [c.Claim(), wants("B6")], ids=["by hand", "by new orders"])
def test_the_window_closes_when_the_last_to_be_asked_answers(answer):
    table = slow(*JUNK).play(2, ASK).play(0, c.Draw(), discard("B6")).at(HOUR)
    assert (table.play(2, answer).claimer(), table.due) == (2, 25 * HOUR)


def test_orders_show_in_no_other_scene_and_in_no_event():
    table = slow()
    before = [table.scene(viewer) for viewer in (None, 0, 1, 3)]
    table.play(2, Instruct(True, (Card.B6,), Card.B1))
    assert [table.scene(viewer) for viewer in (None, 0, 1, 3)] == before and not table.types()


def test_a_claim_by_orders_does_not_count_as_coming_back():
    table = slow(*JUNK[:2], top="B6 B9").play(0, wants("B9")).next_duty()
    table.play(1, c.Draw(), discard("B9"))
    assert table.claimer() == 0 and table.next_duty().state.away == (0,)


def test_at_a_live_sealed_table_people_are_asked_until_they_give_orders():
    table = sealed(hands=JUNK)
    assert list(table.referee.waits) == [1, 2]
    assert table.play(1, Instruct()).play(2, wants("B6")).claimer() == 2


def test_orders_that_cannot_stand_are_refused():
    table = slow()
    assert offered().refusal(1, ASK) == "not_sealed"
    assert table.refusal(1, wants("", gift="H1")) == "card_not_held"
    assert table.refusal(1, Instruct(hand=parse_cards(JUNK[0]))) == "hand_changed"
    assert table.play(1, Instruct(True, hand=parse_cards(JUNK[1]))).scene(1).orders.ask
