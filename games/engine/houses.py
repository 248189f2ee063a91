"""Sets of house rules, and the named ones. `python -m benchmarks.houses` measures them."""

from dataclasses import dataclass, replace

from .deck import STANDARD_DECK, Deck, Specials
from .prizes import Prize, Prizes
from .rules import FIRST_TO_FIVE, ClaimMode, Goal, Rules


@dataclass(frozen=True, slots=True)
class House:
    """How each game is played, whoever sits and however the match is won."""

    deck: Deck = STANDARD_DECK
    throw_back: bool = False
    no_hogging: bool = False

    def rules(
        self, seats: int, goal: Goal = FIRST_TO_FIVE, claims: ClaimMode = ClaimMode.RACE
    ) -> Rules:
        return Rules(seats, goal, self.deck, claims, self.throw_back, self.no_hogging)


PRINTED = House()
NO_ATTACKS = Specials(skull=0, swap_card=0, swap_hands=0, steal_1=0, steal_2=0, steal_3=0)

HOUSES = {
    "printed": PRINTED,
    "peaceful": House(Deck(specials=replace(NO_ATTACKS, potion=1)), no_hogging=True),
    "mayhem": House(
        Deck(
            specials=Specials(
                3, skull=3, swap_card=3, swap_hands=3, steal_1=5, steal_2=3, steal_3=2
            )
        ),
        throw_back=True,
    ),
    "clans": House(
        Deck(1, 7, 2, Specials(potion=3), Prizes(unbeatable_run=Prize(wins=0, times=3)))
    ),
}
