from collections import Counter
from itertools import combinations

import pytest

from games.engine import STANDARD_DECK, Card, Deck, best_combination, parse_cards


def reading(text, deck=STANDARD_DECK):
    army = best_combination(parse_cards(text), deck)
    return army and (army.kind, army.points)


def test_rule_04_five_of_a_kind():
    assert reading("H7 D7 E7 O7 B7") == ("five_of_a_kind", 35)
    assert reading("H7 H7 E7 E7 B7", Deck(copies=2)) == ("five_of_a_kind", 35)
    assert reading("H7 D7 E7 O7 B8") is None


def test_rule_05_run():
    assert reading("O5 O3 O4 O7 O6") == ("run", 25)
    assert reading("O3 O4 O5 O6 O8") is None
    assert reading("O3 O4 O5 O6 H7") is None
    assert reading("O3 O4 O4 O6 O7", Deck(copies=2)) is None


def test_rule_06_unbeatable_run():
    assert reading("B3 H4 O5 D6 E7") == ("unbeatable_run", 75)
    assert reading("B3 H4 O5 D6 B7") is None


def test_rule_07_runs_start_anywhere_but_do_not_wrap():
    assert reading("H1 H2 H3 H4 H5") == ("run", 15)
    assert reading("H8 H9 H10 H11 H12") == ("run", 50)
    assert reading("H10 H11 H12 H1 H2") is None
    assert reading("H11 D12 E1 POTION POTION") is None


@pytest.mark.parametrize(
    ("hand", "deck", "expected"),
    [
        ("H4 H5 H6 POTION POTION", Deck(), ("run", 30)),
        ("H10 D11 E12 POTION POTION", Deck(), ("unbeatable_run", 150)),
        ("H4 H5 H6 POTION POTION", Deck(1, 7), ("run", 25)),
        ("H4 D6 E8 POTION POTION", Deck(), ("unbeatable_run", 90)),
        ("H9 D9 E9 POTION POTION", Deck(), ("five_of_a_kind", 45)),
        ("H4 H5 POTION POTION POTION", Deck(), None),
        ("H4 H5 H6 H7 SKULL", Deck(), None),
        ("H4 H5 H6 H7 H8", Deck(1, 7), None),
    ],
)
def test_rule_08_a_potion_takes_the_reading_that_scores_most(hand, deck, expected):
    assert reading(hand, deck) == expected


def test_an_army_shows_each_potion_where_it_stands_in():
    army = best_combination(parse_cards("POTION E8 H4 POTION D6"))
    assert army.cards == parse_cards("H4 POTION D6 POTION E8")


@pytest.mark.parametrize("hand", ["H1 H2 H3 H4", "H1 H2 H3 H4 H5 H6"])
def test_an_army_is_exactly_five_cards(hand):
    with pytest.raises(ValueError, match="five cards"):
        reading(hand)


@pytest.mark.parametrize(
    ("potions", "five_of_a_kind", "run", "unbeatable_run", "points"),
    [(0, 12, 40, 960, 95_290), (1, 60, 165, 3_960, 399_800), (2, 120, 260, 3_120, 329_500)],
)
def test_the_table_of_winning_hands(potions, five_of_a_kind, run, unbeatable_run, points):
    """Every hand of race cards and potions: 5,983,367 in all."""
    units = [card for card in STANDARD_DECK.cards if card.race]
    hands = (some + (Card.POTION,) * potions for some in combinations(units, 5 - potions))
    armies = list(filter(None, map(best_combination, hands)))
    assert Counter(str(army.kind) for army in armies) == {
        "five_of_a_kind": five_of_a_kind,
        "run": run,
        "unbeatable_run": unbeatable_run,
    }
    assert sum(army.points for army in armies) == points
