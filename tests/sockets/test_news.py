"""The news line and the log say what has just happened, and only what is so."""

import pytest

from games.engine import commands as c
from tests.positions import JUNK, attack, cards, discard
from tests.sockets.tabs import quieten
from tests.tables import table_with


def news(tab):
    tab.news()
    return " ".join(tab.parts["news"].text.split())


def told(tab):
    return "".join(frame["log"].text for frame in tab.news() if "log" in frame)


def test_it_follows_every_move_and_a_reload_agrees(visit, clock):
    table = table_with(*JUNK, top="SKULL B2 B3 B4 B5 B6 B9")
    cy = visit.table(table, "Cy")
    for seat, move, expected in (
        (0, c.Draw(), "Ada draws a card."),
        (0, attack("SKULL", 1), "Ada attacks Bo with Skull."),
        (1, c.Draw(), "Bo draws a card."),
        (1, discard("B9"), "Bo discards Barbarian 9."),
    ):
        table.play(seat, move)
        assert news(cy) == news(visit.table(table, "Cy")) == expected


@pytest.mark.parametrize("card", ["SKULL", "STEAL_1", "STEAL_2", "STEAL_3", "SWAP_HANDS"])
def test_only_the_victim_is_told_which_cards_were_lost(visit, card):
    table = table_with(*JUNK, top=card).play(0, c.Draw())
    bo, cy = tabs = visit.tables(table, "Bo", "Cy")
    table.play(0, attack(card, 1))
    quieten(*tabs)
    lost = set(cards(JUNK[1])) - set(table.view(1).hand)
    named = [f"{name[0]}{name.split()[1]}" for name in bo.parts["news"].values("aria-label")]
    assert "You lose" in news(bo) and set(named) == lost
    assert cy.parts["news"].values("aria-label") == [] and "Ada attacks Bo" in news(cy)


def test_a_forced_move_comes_with_its_cause(visit, clock):
    table = table_with(*JUNK, top="SKULL")
    bo = visit.table(table, "Bo")
    table.run_out_the_clock(clock)
    assert news(bo) == "Ada runs out of time. Ada discards Skull."


def test_nobody_is_back_who_never_left(visit, clock):
    table = table_with(*JUNK[:2], top="B2 SKULL")
    bo = visit.table(table, "Bo")
    table.run_out_the_clock(clock).run_out_the_clock(clock)
    table.play(1, c.Draw(), attack("SKULL", 0)).play(0, c.Draw())
    assert table.event_types()[-1] == "returned"
    assert "is back" not in told(bo) + visit.table(table, "Bo").parts["log"].text
    assert news(bo) == "Ada draws a card."


def test_someone_who_did_leave_is(visit, clock):
    table = table_with(*JUNK)
    while not table.state.away:
        table.run_out_the_clock(clock)
    bo = visit.table(table, "Bo")
    table.play(0, c.Return())
    assert news(bo) == "Ada is back."
    assert "Ada is back." in visit.table(table, "Bo").parts["log"].text
