"""Worked examples of rules 26 to 31, and the pad beside matches that the engine played."""

import pytest
from hypothesis import given, settings

from games.engine import (
    HOUSES,
    Deck,
    Ending,
    Goal,
    Prize,
    Prizes,
    Rules,
    Victory,
    events,
    standings,
)
from games.scorepad.adding import Fault, Flaw, add_up, needs, running_totals
from games.scorepad.lines import read_lines
from tests import random_play

from .writing import END, TIME, VOID, army, left, texts, won


def table(seats, victory="first_to", figure=5, **more):
    return Rules(seats, Goal(Victory(victory), figure), **more)


def total(rules, *lines):
    return add_up(rules, read_lines(texts(lines)))


def by_seat(found, what):
    return [getattr(each, what) for each in sorted(found.standings, key=lambda each: each.seat)]


def test_rule_26_five_games_take_the_match_and_each_winner_starts_the_next():
    games = [won(seat) for seat in (0, 1, 1, 2, 1, 0, 1, 2, 1)]
    assert total(table(4)).starter is None
    before, after = total(table(4), *games[:-1]), total(table(4), *games)
    assert (before.ending, before.starter) == (None, 2)
    assert (after.ending, after.starter) == (Ending.VICTORY, None)
    assert (by_seat(after, "wins"), by_seat(after, "place")) == ([2, 5, 2, 0], [2, 1, 2, 4])
    assert total(table(4), *games, won(3), won(3)) == after


def test_rule_27_losers_add_up_their_hands_and_the_lowest_total_wins():
    games = [
        won(0, "", "1 2 3 4 6", "12 12 11 SKULL 5"),
        won(1, "7 7 7 2 POTION", "", "1 1 2 2 3"),
        won(0, "", "10 9 8 3 3", "STEAL_1 STEAL_1 4 4 4"),
        won(0, "", "5 5 6 6 1", "2 3 5 7 11"),
        won(2, "12 11 10 9 1", "H2 D2 E2 O2 B3", ""),
    ]
    assert total(table(3, "lowest_score"), *games[:4]).ending is None
    found = total(table(3, "lowest_score"), *games)
    assert by_seat(found, "score") == [123 + 43, 16 + 33 + 23 + 11, 140 + 9 + 212 + 28]
    # The first seat won three games of the five, and is still second.
    assert (found.ending, by_seat(found, "place")) == (Ending.VICTORY, [2, 1, 3])


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("H3 D4 E5 O6 B7", 3 * (3 + 4 + 5 + 6 + 7)),
        ("E3 E4 E5 E6 E7", 3 + 4 + 5 + 6 + 7),
        ("H9 D9 E9 O9 B9", 5 * 9),
        ("H9 D9 E9 POTION POTION", 5 * 9),
        ("H3 D4 POTION O6 B7", 3 * (3 + 4 + 5 + 6 + 7)),
        ("H3 D4 E5 O6 POTION", 3 * (3 + 4 + 5 + 6 + 7)),  # It is worth more as a 7 than as a 2.
        ("POTION H9 D10 E11 O12", 3 * (8 + 9 + 10 + 11 + 12)),  # There is no 13.
        ("POTION B1 B3 POTION B2", 1 + 2 + 3 + 4 + 5),
    ],
)
def test_rule_28_only_the_winner_scores(cards, points):
    assert by_seat(total(table(3, "race_to", 1000), army(1, cards)), "score") == [0, points, 0]


def test_rules_28_and_29_the_first_to_the_agreed_target_wins():
    games = [army(0, "H8 D9 E10 O11 B12")] * 6 + [army(1, "H1 D1 E1 O1 B1")]
    games += [army(0, "H4 D5 E6 O7 B8"), army(0, "H2 D2 E2 O2 B2")]  # 900, and 90, and 10
    assert total(table(2, "race_to", 1000), *games[:-1]).ending is None
    found = total(table(2, "race_to", 1000), *games)
    assert (found.ending, by_seat(found, "score")) == (Ending.VICTORY, [1000, 5])
    assert by_seat(total(table(2, "race_to", 300), *games), "score") == [300, 0]
    assert by_seat(total(table(2, "first_to", 7), *games), "wins") == [7, 1]


def test_rule_30_places_follow_the_measure_then_games_won_and_are_otherwise_shared():
    thirty, fifteen = "H6 D6 E6 O6 B6", "H1 H2 H3 H4 H5"
    games = [army(0, thirty), army(1, fifteen), army(1, fifteen), army(2, thirty)]
    found = total(table(5, "race_to", 50), *games, army(4, "H1 D2 E3 O4 B5"), army(4, fifteen))
    assert by_seat(found, "score") == [30, 30, 30, 0, 60]
    assert by_seat(found, "place") == [3, 2, 3, 5, 1]


def test_rule_30_those_who_leave_come_last_and_the_last_one_left_wins():
    lines = [won(1), won(1), won(3), left(1), left(3)]
    found = total(table(4), *lines)
    assert (found.ending, by_seat(found, "place"), found.starter) == (None, [1, 4, 1, 3], 0)
    found = total(table(4), *lines, left(0))
    assert (found.ending, by_seat(found, "place")) == (Ending.RESIGNATION, [2, 4, 1, 3])
    found = total(table(3, "lowest_score", 1), left(2), won(0, "", "1 2 3 4 6"))
    assert (by_seat(found, "score"), by_seat(found, "place")) == ([0, 16, 0], [1, 2, 3])


def test_rule_31_a_void_game_keeps_its_starter_and_a_second_in_a_row_ends_the_match():
    rules, game = table(2, "lowest_score", 3), won(1, "1 2 3 4 6")
    found = total(rules, VOID, game, VOID, game, VOID)
    assert (found.ending, found.starter) == (None, 1)
    assert total(rules, game, VOID, VOID).ending is Ending.VOID_GAMES
    assert total(rules, game, END).ending is Ending.OUT_OF_TIME


def test_a_timed_match_finishes_the_game_in_hand_and_points_part_those_who_are_level():
    lines = [army(0, "H1 D1 E1 O1 B1"), TIME]
    assert total(table(2, "timed", 10), *lines).ending is None
    found = total(table(2, "timed", 10), *lines, army(1, "H2 D2 E2 O2 B2"))
    assert (found.ending, by_seat(found, "place")) == (Ending.VICTORY, [2, 1])


def test_the_army_is_asked_for_where_a_house_makes_one_worth_more_wins():
    rules = table(2, deck=Deck(prizes=Prizes(run=Prize(wins=3))))
    assert (needs(rules).army, needs(table(2, deck=HOUSES["clans"].deck)).army) == (True, False)
    found = total(rules, army(0, "E3 E4 E5 E6 E7"), army(1, "H9 D9 E9 O9 B9"))
    assert by_seat(found, "wins") == [3, 1]


RACE, LOWEST = table(3, "race_to", 1000), table(3, "lowest_score")
CLANS = table(3, "race_to", 1000, deck=HOUSES["clans"].deck)


@pytest.mark.parametrize(
    ("rules", "line", "fault"),
    [
        (RACE, army(1, "H3 H4 E5 O6 B7"), Fault(Flaw.NO_ARMY, 1)),
        (RACE, army(1, "H10 D11 E12 O1 B2"), Fault(Flaw.NO_ARMY, 1)),
        (RACE, army(1, "9 9 9 9 9"), Fault(Flaw.NO_ARMY, 1)),
        (CLANS, army(1, "H3 D4 E5 O6 B7"), Fault(Flaw.NO_ARMY, 1)),
        (CLANS, army(1, "H4 H5 H6 H7 H8"), Fault(Flaw.TOO_MANY, 1, "H8")),
        (RACE, army(0, "H9 H9 E9 O9 B9"), Fault(Flaw.TOO_MANY, 0, "H9")),
        (RACE, army(0, "H9 D9 POTION POTION POTION"), Fault(Flaw.TOO_MANY, 0, "POTION")),
        (LOWEST, won(0, "", "7 7 7 1 2", "7 7 H7 3 4"), Fault(Flaw.TOO_MANY, 2, 7)),
        (LOWEST, won(0, "", "1 2 3 4 6"), Fault(Flaw.SHORT_HAND, 2)),
        (RACE, won(0), Fault(Flaw.SHORT_HAND, 0)),
        (RACE, won(3), Fault(Flaw.IMPOSSIBLE)),
        (RACE, won(0, "", "", "", ""), Fault(Flaw.IMPOSSIBLE)),
        (RACE, TIME, Fault(Flaw.IMPOSSIBLE)),
    ],
)
def test_adding_stops_at_a_line_that_cannot_be_right(rules, line, fault):
    totals = list(running_totals(rules, read_lines(texts([VOID, line, VOID]))))
    assert [(each.fault, each.ending) for each in totals] == [(None, None), (fault, None)]
    assert totals[1].standings == totals[0].standings


def written(event, state):
    """What someone at the table would tap in, and no more."""
    match event:
        case events.GameWon(result):
            needed, hands = needs(state.rules), []
            for seat, hand in enumerate(result.hands):
                if seat == result.winner:
                    hands.append(reversed(hand) if needed.army else ())
                else:
                    hands.append([str(c.number or c) for c in hand] if needed.losers else ())
            return won(result.winner, *map(" ".join, hands))
        case events.GameVoided():
            return VOID
        case events.Resigned(seat):
            return left(seat)
        case events.TimeCalled():
            return END if state.last_game else TIME  # Between games, it ends at once.


@settings(max_examples=80, derandomize=True, deadline=None)
@given(random_play.rules(), random_play.seeds)
def test_the_pad_agrees_with_a_match_that_the_engine_played(rules, seed):
    lines = []
    for state, happened in random_play.random_match(rules, seed):
        if new := [line for event in happened if (line := written(event, state))]:
            lines += new
            found = total(rules, *lines)
            assert (found.fault, found.standings) == (None, standings(state))
            assert bool(found.ending) == isinstance(happened[-1], events.Ended)
            if state.games_won and not found.ending and state.starter not in state.resigned:
                assert found.starter == state.starter
    assert found.ending
