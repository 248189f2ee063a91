"""No bot thinks on the event loop, where every other table would wait for it."""

import threading
from dataclasses import replace

import pytest

from games import background, bots
from games.live import tables
from games.matches import outages, play
from tests.live.test_both_ways import ring_the_timer
from tests.positions import JUNK
from tests.tables import table_with


@pytest.fixture
def thoughts(site, monkeypatch):
    """The name of the thread in which each choice was made."""
    threads = []

    def noted(think):
        def note_and_think(*given):
            threads.append(threading.current_thread().name.partition("_")[0])
            return think(*given)

        return note_and_think

    for level, bot in bots.BOTS.items():
        watched = replace(bot, choose=noted(bot.choose), answer=noted(bot.answer))
        monkeypatch.setitem(bots.BOTS, level, watched)
    monkeypatch.setattr(bots, "forced_move", noted(bots.forced_move))
    monkeypatch.setattr(outages, "ruled_out", lambda: True)
    monkeypatch.setattr(tables.LiveTable, "_set_timer", lambda *_: None)
    monkeypatch.setattr(background, "wake", lambda *_: None)
    return threads


def test_bots_answer_and_move_in_their_own_thread_from_memory(visit, thoughts, clock, monkeypatch):
    table = table_with(*JUNK, top="B9 B10", bots=2)
    ada = visit.table(table, "Ada")
    monkeypatch.setattr(play, "submit", None)
    ada.discard("B9")
    assert thoughts == ["bots"] * 2
    while table.event_types().count("discarded") < 2:
        clock.now = table.match.deadline
        ring_the_timer(table)
    assert len(thoughts) > 2 and set(thoughts) == {"bots"}


def test_so_is_the_move_for_a_seat_that_timed_out(visit, thoughts, clock):
    table = table_with(*JUNK)
    visit.table(table, "Ada")
    clock.now = table.match.deadline
    ring_the_timer(table)
    assert "timed_out" in table.event_types() and set(thoughts) == {"bots", "database"}


def test_people_alone_need_no_thread(visit, thoughts, monkeypatch):
    table = table_with(*JUNK, top="B9")
    ada = visit.table(table, "Ada")
    monkeypatch.setattr(tables, "thinking", None)
    monkeypatch.setattr(play, "submit", None)
    ada.discard("B9")
    assert table.event_types() == ["drew", "discarded"]
