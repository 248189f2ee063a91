from random import Random

import pytest

from benchmarks.solo import of_puzzles
from games.engine import STANDARD_DECK, best_army, parse_cards
from games.solo import puzzle as rules
from games.solo import questions, solver
from games.solo.puzzle import Puzzle
from tests.positions import NEARLY, cards


def shortest_by_trying_everything(puzzle):
    reached = {rules.start(puzzle).hand}
    for number, offer in enumerate(puzzle.stream, start=1):
        if any(best_army(cards(" ".join((*hand, offer))), STANDARD_DECK) for hand in reached):
            return number
        reached |= {cards(" ".join({*hand, offer} - {lost})) for hand in reached for lost in hand}
    return None


@pytest.mark.parametrize("seed", range(4))
def test_par_is_the_least_that_any_line_takes(seed):
    puzzle, par = solver.choose(Random(seed))
    assert par == shortest_by_trying_everything(puzzle)
    assert len({*puzzle.hand, *puzzle.stream}) == 30


def test_a_claim_costs_a_card_of_the_hand_which_never_comes_back():
    puzzle = Puzzle(cards(NEARLY), parse_cards("B9 B6"))
    assert rules.played(puzzle, ["claim"]).moves == cards(NEARLY)
    now = rules.played(puzzle, ["claim", "H2", "claim", "B9"])
    assert (now.offer, now.army, now.gone) == (None, None, cards("H2 B9"))


def test_thought_is_rewarded_over_a_fortnight():
    found = of_puzzles(14)
    assert found["careless mean"] > found["Cunning's mean"] + 5
    assert found["days Cunning is ahead"] >= 10


def test_the_rush_has_as_many_cards_to_claim_as_to_pass_and_gets_harder():
    rng = Random(1)
    asked = [questions.make(number, rng) for number in range(100)]
    assert 35 < sum(question.helps for question in asked) < 65
    in_order = [question.hand == cards(" ".join(question.hand)) for question in asked]
    assert all(in_order[: questions.SHUFFLED_FROM]) and sum(in_order) < 30


def test_what_helps_and_what_it_scores():
    assert questions.Question(cards(NEARLY), *cards("B6")).helps
    assert not questions.Question(cards(NEARLY), *cards("H6")).helps
    assert questions.score([False, True, True, True, False, True]) == 2
