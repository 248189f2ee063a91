from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.bots import BOTS, Level
from games.bots.arena import play_match
from games.engine import (
    HOUSES,
    STANDARD_DECK,
    ArmyKind,
    Card,
    Deck,
    Goal,
    Prize,
    Prizes,
    Refusal,
    Refused,
    Specials,
    Victory,
    best_army,
    legal_moves,
    standings,
)
from games.engine import commands as c
from games.engine import deck as decks
from games.engine import events as e
from tests.positions import JUNK, NEARLY, Game, cards, discard, game, position, with_players

NO_UNBEATABLE = Deck(prizes=Prizes(unbeatable_run=Prize(wins=0)))
TIMED = (Victory.TIMED, 10)


def test_an_army_that_does_not_count_cannot_be_declared():
    g = game(NEARLY, JUNK[1], top="B6", deck=NO_UNBEATABLE).play(0, c.Draw())
    assert g.refusal(0, c.Declare()) == Refusal.NO_ARMY
    assert c.Declare() not in legal_moves(g.view(0))


def test_potions_make_the_army_that_counts():
    hand = cards("H2 H3 H4 POTION POTION")
    assert best_army(hand, STANDARD_DECK).kind is ArmyKind.RUN
    assert best_army(hand, Deck(prizes=Prizes(run=Prize(wins=0)))) is None


def test_an_army_is_worth_the_wins_and_points_that_were_agreed():
    deck = Deck(prizes=Prizes(unbeatable_run=Prize(wins=2, times=5)))
    g = game(NEARLY, JUNK[1], top="B6", deck=deck, goal=(Victory.RACE_TO, 500))
    winner = g.play(0, c.Draw(), c.Declare()).state.players[0]
    assert (winner.wins, winner.score, g.state.games_won) == (2, 100, 1)


def test_rules_under_which_nobody_can_win_are_refused():
    with pytest.raises(ValueError, match="nobody could win"):
        Prizes(*[Prize(wins=0)] * 3)


def test_the_deck_has_the_special_cards_that_were_agreed():
    box = Counter(Deck(specials=Specials(potion=0, skull=6)).cards)
    assert (box[Card.POTION], box[Card.SKULL], box[Card.STEAL_1], box.total()) == (0, 6, 3, 74)


def test_a_card_that_no_deck_names_joins_none(monkeypatch):
    class WithOneMore:
        __call__ = staticmethod(Card)
        POTION = Card.POTION

        def __iter__(self):
            return iter([*Card, "DRAGON"])

    before = STANDARD_DECK.cards
    monkeypatch.setattr(decks, "Card", WithOneMore())
    assert decks._cards.__wrapped__(STANDARD_DECK) == before


def claimed_by_seat_2(**switches):
    g = game(JUNK[0], JUNK[1], NEARLY, top="B9 B6 B10 O9", **switches)
    return g.play(0, c.Draw(), discard("B9")).close(c.Bid(2, 300))


def test_a_claimed_card_is_thrown_back_only_if_that_was_agreed():
    assert discard("B9") not in legal_moves(claimed_by_seat_2().view(2))
    assert claimed_by_seat_2(throw_back=True).play(2, discard("B9")).pile(2) == cards("B9")


def hog_is_offered(card, **switches):
    g = claimed_by_seat_2(**switches).play(2, discard("H11")).close()
    return g.play(0, c.Draw(), discard(card))


def test_a_second_claim_needs_a_draw_between():
    assert c.Claim() in legal_moves(hog_is_offered("H7").view(2))
    g = hog_is_offered("H7", no_hogging=True)
    assert g.refusal(2, c.Claim()) == Refusal.MUST_DRAW
    g.close().play(1, c.Draw(), discard("B10")).close().play(2, c.Draw(), discard("O9")).close()
    assert c.Claim() in legal_moves(g.play(0, c.Draw(), discard("H1")).view(2))


def test_a_winning_claim_is_never_forbidden():
    g = hog_is_offered("B6", no_hogging=True).close(c.Bid(2, 300, declare=True))
    assert g.state.players[2].wins == 1
    assert g.do(c.Deal()).state.must_draw == ()


def test_the_game_in_hand_is_finished_and_then_the_leader_wins():
    g = Game(with_players(position(NEARLY, JUNK[1], top="B6", goal=TIMED), wins=(0, 2)))
    assert g.do(c.CallTime()).view(0).ending is None
    assert g.play(0, c.Draw(), c.Declare()).view(0).ending == "victory"
    assert [standing.seat for standing in standings(g.state)] == [1, 0]


def test_points_part_those_who_are_level_on_wins():
    level = with_players(position(*JUNK, goal=TIMED), wins=(2, 2, 1), score=(40, 90, 200))
    assert [standing.seat for standing in standings(level)] == [1, 0, 2]


def test_time_called_between_games_ends_the_match():
    g = game(NEARLY, JUNK[1], top="B6", goal=TIMED).play(0, c.Draw(), c.Declare())
    assert g.view(0).ending is None
    assert g.do(c.CallTime()).view(0).ending == "victory"


def test_time_is_called_once_and_only_in_a_timed_match():
    for g in (game(*JUNK), game(*JUNK, goal=TIMED).do(c.CallTime())):
        with pytest.raises(Refused, match="not_timed"):
            g.do(c.CallTime())


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("name", HOUSES)
def test_every_bot_plays_every_named_set_to_a_win(name, level):
    rules = replace(HOUSES[name].rules(3), goal=Goal(Victory.FIRST_TO, 2))
    events = []
    play_match(rules, [BOTS[level]] * 3, Random(1), events)
    assert events[-1] == e.Ended("victory")
