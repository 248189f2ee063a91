"""A socket says whether someone is looking, and is told what they missed."""

import json

from games.engine import commands as c
from games.matches import holidays, presence
from games.models import Notification
from games.referee import Instruct, Vote
from tests.positions import JUNK, NEARLY, discard
from tests.sockets.tabs import cards_in
from tests.tables import table_with, user


def look(tab, looking=True):
    """The text of the sheet of what was missed, if one came."""
    tab.socket.send(json.dumps({"looking": looking}))
    assert tab.send("") == "malformed"  # so it has been read
    return next((frame["missed"].text for frame in tab.news() if "missed" in frame), None)


def test_a_visit_begins_with_what_happened_since_the_last_and_no_more(visit):
    table = table_with(*JUNK, top="B6 B9 B10", turn_hours=24)
    ada = visit.table(table, "Ada")
    assert look(ada) is None
    ada.discard("B6")
    ada.news()
    other_tab = visit.table(table, "Ada")
    assert look(other_tab) is None

    look(ada, False), look(other_tab, False)
    table.play(1, c.Draw(), discard("D1"))
    ada.news()
    told = look(ada)
    assert "Bo discards Dwarf 1" in told and "Barbarian" not in told and "dealt" not in told


def test_the_last_game_is_shown_however_long_ago_it_ended(visit, clock, monkeypatch):
    monkeypatch.setattr("games.history.absence.LATEST_EVENTS", 1)
    table = table_with(NEARLY, JUNK[1], top="B6", turn_hours=24)
    table.play(0, c.Draw(), c.Declare()).run_out_the_clock(clock)
    bo = visit.table(table, "Bo")
    told = look(bo)
    assert "Ada wins the game: Unbeatable Run" in told and "Earlier moves" in told
    assert cards_in([{"": bo.parts["missed"]}]) == set(f"H2 D3 E4 O5 B6 {JUNK[1]}".split())


def test_a_tab_left_open_is_not_someone_looking(visit):
    table = table_with(*JUNK, top="B6", turn_hours=24)
    bo = visit.table(table, "Bo")
    table.play(0, c.Draw(), discard("B6"))
    bo.news()
    turn = Notification.objects.filter(kind="turn")
    assert (presence.looking(table.id), turn.get().read_at) == (set(), None)
    look(bo)
    assert presence.looking(table.id) == {1} and turn.get().read_at
    look(bo, False)
    assert presence.looking(table.id) == set()


def test_a_live_table_and_a_spectator_get_no_sheet(visit):
    assert look(visit.table(table_with(*JUNK), "Ada")) is None
    assert look(visit.table(table_with(*JUNK, turn_hours=24), "Dee")) is None


def test_what_was_watched_live_is_not_told_again_after_adjourning(visit):
    table = table_with(*JUNK[:2], top="B6")
    bo = visit.table(table, "Bo")
    look(bo)
    table.play(0, c.Draw(), Vote(24)).play(1, Vote(24))
    bo.until(lambda: "1 day a turn" in bo.parts["terms"].text).news()
    assert look(visit.table(table, "Bo")) is None


def test_orders_reach_only_their_own_seat_and_holiday_reaches_all(visit):
    table = table_with(*JUNK, turn_hours=24)
    ada, bo, watcher = visit.tables(table, "Ada", "Bo", "Dee")
    assert ada.play({"type": "instruct", "wanted": ["B6", "B7"]}) == "accepted"
    assert "2 cards" in ada.news()[0]["my-orders"].text
    table.play(0, Instruct(ask=True))
    assert bo.news() == watcher.news() == []
    holidays.switch(user("Ada"), True)
    assert bo.news()[0]["status"].text == "Ada is on holiday."
