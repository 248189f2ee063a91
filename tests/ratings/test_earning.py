"""Only play earns a rating."""

import pytest

from games.engine import commands as c
from games.matches import play
from games.matches.settlement import settle
from games.rooms import lots
from tests.positions import JUNK, NEARLY
from tests.ratings.results import deltas, played, points
from tests.tables import start_table, table_with

DRAW_LOTS = lots.draw  # before the fixtures fix it


@pytest.mark.parametrize("stood_in", [False, True], ids=["the clock", "a stand-in"])
def test_a_win_that_was_played_for_you_earns_nothing(clock, ada, stood_in):
    table = table_with(NEARLY, JUNK[0], top="B6", victory_figure=1, rated=True)
    if stood_in:
        play.call(table.id, c.StandIn(0))
    while table.match.status == "playing":
        table.run_out_the_clock(clock)
    settle(table.id)
    assert [seat.place for seat in table.match.seats.all()] == [1, 2]
    assert points() == {"Bo": 1478}
    assert "Only play earns points" in ada.get(f"/matches/{table.id}/").text


def test_someone_who_never_came_gains_nothing_when_their_rival_gives_up(clock):
    table = start_table(rated=True)
    play.call(table.id, c.StandIn(0))
    while table.state.turn <= 10:
        table.run_out_the_clock(clock)
        if table.state.awaited == 1 and not table.state.window_open:
            hand = table.play(1, c.Draw()).view(1).hand
            table.play(1, c.Discard(hand[0]))
    settle(table.play(1, c.Resign()).id)
    assert points() == {"Bo": 1478}


@pytest.mark.parametrize("turns", [0, 7])
def test_a_match_that_was_hardly_played_pays_nobody_and_costs_whoever_left(turns):
    for _ in range(3):
        played("Ada", "Bo", turns=turns)
    assert points().keys() == {"Bo"} and points()["Bo"] < 1445


def test_those_who_play_on_gain_nothing_from_one_who_left_at_the_start():
    table = start_table(3, rated=True).play(2, c.Resign())
    table.arrange(NEARLY, *JUNK[:2], top="B6").play(0, c.Draw(), c.Declare())
    settle(table.play(1, c.Resign()).id)
    assert deltas(table) == [22, -22, -44]


def test_repeats_count_for_less_and_less_until_a_week_has_passed(clock):
    gains = [deltas(played("Ada", "Bo"))[0] for _ in range(10)]
    assert gains == [22, 14, 9, 6, 4, 3, 2, 1, 1, 1]
    assert deltas(played("Ada", "Cy"))[0] > 15
    clock.advance(days=7)
    assert deltas(played("Ada", "Bo"))[0] > 10


@pytest.mark.parametrize(("rated", "names"), [(True, "Cy Ada Bo"), (False, "Ada Bo Cy")])
def test_rated_seats_go_by_lot(monkeypatch, rated, names):
    monkeypatch.setattr(lots, "draw", lambda count: [1, 2, 0])
    assert start_table(3, rated=rated).match.names == names.split()


def test_every_order_can_be_drawn():
    assert len({tuple(DRAW_LOTS(3)) for _ in range(300)}) == 6
