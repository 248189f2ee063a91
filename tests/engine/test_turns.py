from collections import Counter

import pytest

from games.engine import STANDARD_DECK, Chance, Rules, new_match, parse_cards
from games.engine import commands as c
from tests.positions import JUNK, NEARLY, Game, attack, cards, discard, game


def started(seats, seed=0, **start):
    return Game(new_match(Rules(seats)), Chance(bytes([seed]) * 32)).do(c.Start(**start))


@pytest.mark.parametrize("seats", range(2, 9))
def test_rule_09_five_cards_each_and_the_rest_in_the_deck(seats):
    state = started(seats).state
    assert [len(player.hand) for player in state.players] == [5] * seats
    dealt = [card for player in state.players for card in player.hand]
    assert Counter([*dealt, *state.deck]) == Counter(STANDARD_DECK.cards)


@pytest.mark.parametrize("seats", [1, 9])
def test_rule_09_two_to_eight_play(seats):
    with pytest.raises(ValueError, match="Two to eight"):
        Rules(seats)


@pytest.mark.parametrize(
    ("ear_hair", "starters"), [((0, 1, 3, 2), {2}), ((2, 0, 1, 2), {0, 3}), ((), {0, 1, 2, 3})]
)
def test_rule_10_the_hairiest_ears_start_and_ties_go_by_lot(ear_hair, starters):
    assert {started(4, seed, ear_hair=ear_hair).state.awaited for seed in range(40)} == starters


def test_rule_10_the_winner_starts_the_next_game():
    g = game(JUNK[0], NEARLY, top="B6", turn_of=1).play(1, c.Draw(), c.Declare()).do(c.Deal())
    assert g.state.awaited == 1


def test_rule_10_play_goes_clockwise():
    g = game(*JUNK, top="B2 B3 B4")
    for seat, card in enumerate(["B2", "B3", "B4"]):
        assert g.state.awaited == seat
        g.play(seat, c.Draw(), discard(card)).close()
    assert g.state.awaited == 0


def test_rule_11_draw_one_card_and_then_act():
    g = game(*JUNK, top="B2")
    assert g.refusal(0, discard("H1")) == "draw_first"
    assert g.refusal(1, c.Draw()) == "not_your_turn"
    g.play(0, c.Draw())
    assert g.hand(0) == cards(JUNK[0] + " B2")
    assert g.refusal(0, c.Draw()) == "already_drawn"
    assert g.refusal(0, discard("D1")) == "card_not_held"
    g.play(0, discard("H1"))
    assert g.hand(0) == cards("B2 H7 D12 E1 O7")


@pytest.mark.parametrize("card", ["B2", "POTION", "SKULL"])
def test_rule_12_any_card_goes_on_top_of_your_own_pile(card):
    g = game(*JUNK, top=card, piles=["E3"]).play(0, c.Draw(), discard(card))
    assert g.pile(0) == parse_cards(f"E3 {card}")
    assert [player.top_of_pile for player in g.view(1).players] == [card, None, None]


def test_rule_13_the_server_picks_the_five_that_score_most():
    g = game("H2 H3 H4 H5 H6", JUNK[1], top="H7").play(0, c.Draw(), c.Declare())
    assert g.state.last_game.army.cards == cards("H3 H4 H5 H6 H7")
    assert g.state.face_down == "H2"
    assert g.view(1).last_game.hands == (cards("H3 H4 H5 H6 H7"), cards(JUNK[1]))


def test_rule_13_a_dealt_army_waits_for_your_next_draw():
    g = game("H2 H3 H4 H5 H6", JUNK[1], top="B2 B3", turn_of=1)
    assert g.refusal(0, c.Declare()) == "not_your_turn"
    g.play(1, c.Draw(), discard("B2")).close()
    assert g.refusal(0, c.Declare()) == "draw_first"
    assert g.play(0, c.Draw(), c.Declare()).state.last_game.winner == 0


def test_rule_13_declaring_is_a_choice_and_a_false_one_costs_nothing():
    g = game(NEARLY, JUNK[1], top="B6 B9").play(0, c.Draw(), discard("B6")).close()
    g.play(1, c.Draw())
    assert g.refusal(1, c.Declare()) == "no_army"
    assert g.play(1, discard("B9")).state.awaited == 0


def test_rule_14_the_piles_become_the_deck_when_a_card_must_be_drawn():
    g = game(*JUNK, top="B2", piles=["", "E3 E4"], rest_on_pile=2)
    g.play(0, c.Draw(), discard("B2")).close()
    assert g.state.deck == ()
    piled = Counter(g.pile(0) + g.pile(1) + g.pile(2))
    g.play(1, c.Draw())
    assert [g.pile(seat) for seat in range(3)] == [(), (), ()]
    assert Counter([*g.state.deck, g.view(1).gained]) == piled
    assert g.state.deck != cards(" ".join(g.state.deck))


def test_rule_14_in_mid_attack_the_attack_card_stays_out():
    g = game(*JUNK, top="STEAL_3 B2", rest_on_pile=1).play(0, c.Draw(), attack("STEAL_3", 1))
    assert g.pile(1) == parse_cards("STEAL_3")
    assert "B2" in g.hand(1)
    assert len(g.hand(1)) == 5
    assert len(g.state.deck) == 72 - 15 - 1
