from collections import Counter

import pytest

from games.engine import Chance, parse_card, parse_cards
from games.engine import commands as c
from games.engine.commands import Bid
from tests.positions import JUNK, NEARLY, Game, attack, cards, discard, game, position

FRESH = "B2 B3 B4 B5 B6"


def holding(card, **options):
    return game(*JUNK, top=f"{card} {FRESH}", **options).play(0, c.Draw())


def test_rule_08_a_potion_is_no_attack():
    assert holding("POTION").refusal(0, attack("POTION", 1)) == "not_an_attack"


@pytest.mark.parametrize("card", ["SKULL", "SWAP_HANDS", "STEAL_2", "STEAL_3"])
def test_rule_20_the_card_lies_unclaimable_on_the_victim_and_the_attackers_left_is_next(card):
    g = holding(card).play(0, attack(card, 2))
    assert (g.pile(0), g.pile(2), g.state.awaited) == ((), (card,), 1)
    assert g.refusal(1, c.Claim()) == "nothing_to_claim"


@pytest.mark.parametrize("victim", [0, 3, -1])
def test_rule_20_the_victim_is_a_rival(victim):
    assert holding("SKULL").refusal(0, attack("SKULL", victim)) == "bad_victim"


def test_rule_21_skull():
    g = holding("SKULL").play(0, attack("SKULL", 1))
    assert g.hand(1) == cards(FRESH)
    assert g.state.deck[-5:] == cards(JUNK[1])


def test_rule_21_a_short_deck_gets_the_piles_beneath_it_first():
    g = game(*JUNK, top="SKULL B2 B3", rest_on_pile=2).play(0, c.Draw(), attack("SKULL", 1))
    assert set(cards("B2 B3")) < set(g.hand(1))
    assert g.state.deck[-5:] == cards(JUNK[1])
    assert (g.pile(1), g.pile(2)) == (("SKULL",), ())


def test_rule_22_each_picks_the_card_to_give():
    g = holding("SWAP_CARD").play(0, attack("SWAP_CARD", 2, "H7"))
    assert g.state.awaited == 2
    assert g.refusal(2, c.Draw()) == "swap_pending"
    assert g.refusal(1, c.Give(parse_card("D1"))) == "no_swap"
    assert g.refusal(2, c.Give(parse_card("H7"))) == "card_not_held"
    g.play(2, c.Give(parse_card("B1")))
    assert (g.hand(0), g.hand(2)) == (cards("H1 B1 D12 E1 O7"), cards("H7 E7 H12 O12 B12"))
    assert g.state.awaited == 1


@pytest.mark.parametrize(
    ("card", "gift"),
    [("SWAP_CARD", None), ("SWAP_CARD", "SWAP_CARD"), ("SWAP_CARD", "D1"), ("SKULL", "H1")],
)
def test_rule_22_only_a_swap_takes_a_gift_and_it_comes_from_your_hand(card, gift):
    assert holding(card).refusal(0, attack(card, 1, gift)) == "bad_gift"


def test_rule_23_swap_hands():
    g = holding("SWAP_HANDS").play(0, attack("SWAP_HANDS", 2))
    assert (g.hand(0), g.hand(2)) == (cards(JUNK[2]), cards(JUNK[0]))


@pytest.mark.parametrize("count", [2, 3])
def test_rule_24_stolen_cards_are_replaced_and_go_under_the_deck(count):
    g = holding(f"STEAL_{count}").play(0, attack(f"STEAL_{count}", 1))
    taken, drawn = g.state.deck[-count:], parse_cards(FRESH)[:count]
    assert Counter(g.hand(1) + taken) == Counter(cards(JUNK[1]) + drawn)
    assert set(drawn) < set(g.hand(1))
    assert g.hand(0) == cards(JUNK[0])


def test_rule_25_steal_1_keeps_a_random_card():
    stolen = set()
    for seed in range(40):
        g = Game(position(*JUNK, top="STEAL_1 B2"), Chance(bytes([seed]) * 32))
        card = g.play(0, c.Draw(), attack("STEAL_1", 1)).view(0).gained
        assert g.hand(0) == cards(f"{JUNK[0]} {card}")
        assert Counter((*g.hand(1), card)) == Counter(cards(JUNK[1] + " B2"))
        stolen.add(card)
    assert stolen == set(cards(JUNK[1]))


def test_rule_25_the_card_shed_can_be_claimed_which_overrides_the_next_player():
    g = holding("STEAL_1").play(0, attack("STEAL_1", 1), discard("H1"))
    assert g.state.awaited == 1
    assert g.close(Bid(2, 300)).state.awaited == 2


def test_rule_25_a_further_attack_or_a_declaration_may_follow():
    g = game("SKULL H1 H7 D12 E1", JUNK[1], top="STEAL_1")
    assert g.play(0, c.Draw(), attack("STEAL_1", 1), attack("SKULL", 1)).state.turn == 1
    g = game("H2 H3 H4 H5 H6", JUNK[1], top="STEAL_1")
    assert g.play(0, c.Draw(), attack("STEAL_1", 1), c.Declare()).state.last_game.winner == 0


def test_rule_25_rule_19_still_applies():
    g = game(NEARLY, "STEAL_1 D1 D7 E12 O1", top="B9").play(0, c.Draw(), discard("B9"))
    g.close(Bid(1, 300)).play(1, attack("STEAL_1", 0))
    assert g.refusal(1, discard("B9")) == "just_claimed"
