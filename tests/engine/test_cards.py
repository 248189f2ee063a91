from collections import Counter

import pytest

from games.engine import STANDARD_DECK, Card, Deck, Race, Rules, parse_card


def test_rule_01_five_races_each_have_every_number():
    units = {(card.race, card.number) for card in STANDARD_DECK.cards if card.race}
    assert len(Race) == 5
    assert units == {(race, number) for race in Race for number in range(1, 13)}


def test_rule_02_twelve_special_cards():
    assert Counter(str(card) for card in STANDARD_DECK.cards if not card.race) == {
        "SKULL": 2,
        "SWAP_CARD": 1,
        "SWAP_HANDS": 1,
        "STEAL_1": 3,
        "STEAL_2": 2,
        "STEAL_3": 1,
        "POTION": 2,
    }


@pytest.mark.parametrize(
    ("deck", "size"), [(Deck(), 72), (Deck(3, 7), 37), (Deck(1, 10, 2), 112), (Deck(copies=2), 132)]
)
def test_rule_03_the_deck_is_data(deck, size):
    assert len(deck.cards) == size


@pytest.mark.parametrize("figures", [(1, 4, 1), (0, 9, 1), (5, 13, 1), (9, 2, 1), (1, 12, 3)])
def test_rule_03_a_deck_spans_five_to_twelve_numbers_in_one_or_two_copies(figures):
    with pytest.raises(ValueError, match="A deck"):
        Deck(*figures)


def test_rule_03_ten_cards_must_be_left_after_the_deal():
    assert Rules(5, deck=Deck(1, 5)).seats == 5
    with pytest.raises(ValueError, match="ten cards"):
        Rules(6, deck=Deck(1, 5))


def test_rule_03_notation():
    card = parse_card("E12")
    assert (card.race, card.number, str(card)) == (Race.ELF, 12, "E12")
    assert parse_card(" steal_2\n") is Card.STEAL_2


@pytest.mark.parametrize("text", ["", "H0", "H13", "X1", "H", "STEAL_4", "H1 H2", "_race"])
def test_text_that_names_no_card_is_an_error(text):
    with pytest.raises(ValueError, match="not a card"):
        parse_card(text)
