"""The deck, as data (rules 2 and 3)."""

from dataclasses import dataclass

from .cards import NUMBERS, Card, Cards

HAND_SIZE = 5
MIN_AFTER_DEAL = 10

SPECIAL_COPIES = {
    Card.POTION: 2,
    Card.SKULL: 2,
    Card.SWAP_CARD: 1,
    Card.SWAP_HANDS: 1,
    Card.STEAL_1: 3,
    Card.STEAL_2: 2,
    Card.STEAL_3: 1,
}


@dataclass(frozen=True, slots=True)
class Deck:
    """Which race cards are in the box. The twelve special cards always are."""

    lowest: int = NUMBERS[0]
    highest: int = NUMBERS[-1]
    copies: int = 1

    def __post_init__(self) -> None:
        if self.lowest not in NUMBERS or self.highest not in NUMBERS:
            raise ValueError("A deck's numbers lie between 1 and 12.")
        if len(self.numbers) < HAND_SIZE:
            raise ValueError("A deck spans at least five numbers.")
        if self.copies not in (1, 2):
            raise ValueError("A deck has one or two copies of each race card.")

    @property
    def numbers(self) -> range:
        return range(self.lowest, self.highest + 1)

    @property
    def cards(self) -> Cards:
        """Every card, in the order from which shuffles start."""
        numbers = self.numbers
        return tuple(
            card
            for card in Card
            if card.race is None or card.number in numbers
            for _ in range(SPECIAL_COPIES.get(card, self.copies))
        )

    @property
    def most_seats(self) -> int:
        return (len(self.cards) - MIN_AFTER_DEAL) // HAND_SIZE


STANDARD_DECK = Deck()
