"""A decision in the making: the events so far, and the state they lead to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from .cards import Cards, in_order
from .chance import Chance
from .events import Event, Reshuffled
from .evolve import evolve
from .state import State

T = TypeVar("T")


@dataclass(slots=True)
class Draft:
    state: State
    chance: Chance
    events: list[Event] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def hand(self, seat: int) -> Cards:
        return self.state.players[seat].hand

    def shuffled(self, items: Iterable[T], purpose: str) -> tuple[T, ...]:
        return self.chance.shuffled(items, purpose, self.state.sequence)

    def top_cards(self, count: int, victim: int | None = None) -> Cards:
        """The next cards of the deck, after a reshuffle if it has too few (rule 14).

        Shuffling the piles in beneath the last cards is the same as drawing those first.
        """
        if len(self.state.deck) < count:
            piles = in_order(
                card
                for seat, player in enumerate(self.state.players)
                for card in (player.pile[:-1] if seat == victim else player.pile)
            )
            self.emit(Reshuffled(self.shuffled(piles, "reshuffle"), victim))
        return self.state.deck[:count]
