"""Positions written as text, for tests of the rules."""

from dataclasses import replace

import pytest

from games.engine import (
    STANDARD_DECK,
    Chance,
    ClaimMode,
    Controller,
    Goal,
    Refused,
    Rules,
    Victory,
    carry_out,
    parse_card,
    parse_cards,
    view,
)
from games.engine import commands as c
from games.engine.cards import in_order, without
from games.engine.state import Drawing, Player, State

CHANCE = Chance(bytes(range(32)))

# Hands that are nowhere near an army, and share no card with each other.
JUNK = ("H1 H7 D12 E1 O7", "D1 D7 E12 O1 B7", "B1 E7 H12 O12 B12")
# B6 or B1 completes an Unbeatable Run; B6 makes it worth 60.
NEARLY = "H2 D3 E4 O5 H11"


def cards(text):
    return in_order(parse_cards(text))


def position(
    *hands,
    top="",
    piles=(),
    rest_on_pile=None,
    turn_of=0,
    goal=(Victory.FIRST_TO, 5),
    deck=STANDARD_DECK,
    claims=ClaimMode.RACE,
    bots=(),
    **switches,
):
    """A game where `turn_of` is to draw, and the deck starts with `top`.

    The cards not named follow in the deck, or lie at the bottom of seat `rest_on_pile`'s pile.
    """
    held = [cards(hand) for hand in hands]
    laid = [parse_cards(pile) for pile in piles] + [()] * (len(hands) - len(piles))
    stock = parse_cards(top)
    rest = without(deck.cards, *stock, *(card for group in held + laid for card in group))
    if rest_on_pile is None:
        stock += rest
    else:
        laid[rest_on_pile] = rest + laid[rest_on_pile]
    players = tuple(
        Player(Controller.BOT if seat in bots else Controller.PERSON, hand, laid[seat])
        for seat, hand in enumerate(held)
    )
    rules = Rules(len(hands), Goal(*goal), deck, claims, **switches)
    return State(rules, players, Drawing(turn_of), stock, sequence=2, step=1, deals=1)


def with_players(state, **values):
    """Set fields of every player: `with_players(state, wins=(4, 0))`."""
    players = tuple(
        replace(player, **{name: each[seat] for name, each in values.items()})
        for seat, player in enumerate(state.players)
    )
    return replace(state, players=players)


def discard(text):
    return c.Discard(parse_card(text))


def attack(text, victim, gift=None):
    return c.Attack(parse_card(text), victim, gift and parse_card(gift))


class Game:
    """A state that moves on as commands are given."""

    def __init__(self, state, chance=CHANCE):
        self.state, self.chance, self.events = state, chance, []

    def do(self, command):
        self.state, events = carry_out(self.state, command, self.chance)
        self.events += events
        return self

    def play(self, seat, *moves):
        for move in moves:
            self.do(c.Act(seat, move))
        return self

    def close(self, *bids):
        return self.do(c.CloseWindow(bids))

    def refusal(self, seat, move):
        with pytest.raises(Refused) as refused:
            carry_out(self.state, c.Act(seat, move), self.chance)
        return refused.value.code

    def hand(self, seat):
        return self.state.players[seat].hand

    def pile(self, seat):
        return self.state.players[seat].pile

    def view(self, seat):
        return view(self.state, seat)


def game(*hands, **options):
    return Game(position(*hands, **options))
