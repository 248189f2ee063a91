from dataclasses import replace

import pytest

from games import tasks
from games.engine import commands as c
from games.matches import settlement
from games.models import Match, Tally, formats
from games.repair import corrections
from tests.matches.playing import everything
from tests.positions import JUNK, NEARLY, discard
from tests.ratings.results import finished
from tests.tables import table_with


def settled(table):
    """The ending, and each seat's place, wins and score."""
    tasks.settle(table.id)
    match = table.match
    assert match.settled_at
    return match.ending, list(match.seats.values_list("place", "wins", "score"))


@pytest.mark.parametrize(
    ("victory", "figure", "standings"),
    [
        ("first_to", 1, [(1, 1, 0), (2, 0, 0), (2, 0, 0)]),
        ("lowest_score", 1, [(1, 1, 0), (3, 0, 44), (2, 0, 28)]),
        ("race_to", 60, [(1, 1, 60), (2, 0, 0), (2, 0, 0)]),
    ],
)
def test_a_victory_is_scored_under_the_tables_option(victory, figure, standings):
    table = table_with(NEARLY, JUNK[2], JUNK[0], top="B6", victory=victory, victory_figure=figure)
    assert settled(table.play(0, c.Draw(), c.Declare())) == ("victory", standings)


def test_resigners_rank_last_and_the_earliest_lowest_whatever_they_won():
    table = table_with(NEARLY, *JUNK[:2], top="B6").play(0, c.Draw(), c.Declare(), c.Resign())
    table.play(2, c.Resign())
    assert settled(table) == ("resignation", [(3, 1, 0), (1, 0, 0), (2, 0, 0)])


def test_the_only_persons_resignation_ends_a_match_against_bots():
    table = table_with(*JUNK, bots=2).play(0, c.Resign())
    assert settled(table) == ("resignation", [(3, 0, 0), (1, 0, 0), (1, 0, 0)])


def test_a_second_void_game_ends_the_match_on_its_standings():
    table = table_with(*JUNK[:2], top="B6")
    endless = replace(table.state, turn=199, voids_in_a_row=1)
    Match.objects.filter(pk=table.id).update(snapshot=formats.STATE.dump(endless))
    assert settled(table.play(0, c.Draw(), discard("B6"))) == ("void_games", [(1, 0, 0)] * 2)


def test_an_abandoned_match_keeps_the_standings_it_had_reached(clock):
    table = table_with(NEARLY, JUNK[0], top="B6").play(0, c.Draw(), c.Declare())
    while table.match.deadline:
        table.run_out_the_clock(clock)
    assert settled(table) == ("abandoned", [(1, 1, 0), (2, 0, 0)])


def test_settling_twice_or_too_soon_changes_nothing(clock):
    over, playing = table_with(*JUNK[:2]).play(0, c.Resign()), table_with(*JUNK)
    settled(over)
    before = everything()
    clock.advance(seconds=5)
    tasks.settle(over.id)
    tasks.settle(playing.id)
    assert everything() == before


def test_a_match_is_handed_on_once_with_its_places_and_taken_back_once():
    def handed_on(match, seats, **_):
        heard.append((match.id, [seat.place for seat in seats]))

    def taken_back(match_id, **_):
        heard.append(match_id)

    heard, table = [], table_with(*JUNK[:2]).play(0, c.Resign())
    settlement.settled.connect(handed_on)
    settlement.annulled.connect(taken_back)
    for _ in range(2):
        tasks.settle(table.id)
        corrections.annul(table.id)
    assert heard == [(table.id, [2, 1]), table.id]
    assert settlement.settled.disconnect(handed_on) and settlement.annulled.disconnect(taken_back)


def test_if_handing_on_fails_the_match_stays_to_be_settled(monkeypatch):
    table = finished("Ada", "Bo")
    with monkeypatch.context() as patch:
        patch.setattr("games.ratings.ledger.enter", None)
        with pytest.raises(TypeError):
            settlement.settle(table.id)
    assert not (table.match.settled_at or Tally.objects.exists())
    assert settled(table) and Tally.objects.count() == 2
