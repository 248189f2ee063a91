from games import tasks
from games.engine import commands as c
from games.engine import replay
from games.history import present, turn_logs
from tests.matches.playing import SMALL_DECK, play_out
from tests.positions import JUNK, NEARLY, cards, discard
from tests.tables import start_table, table_with, user


def test_deleting_a_user_leaves_the_history_whole(clock):
    table = play_out(start_table(victory_figure=1, **SMALL_DECK), clock)
    tasks.settle(table.id)

    def history():
        match = table.match
        rows = match.events.order_by("sequence")
        assert replay([row.event() for row in rows]) == match.state()
        places = list(match.seats.values_list("position", "place", "wins"))
        return list(rows.values()), places, turn_logs.games(match), turn_logs.turn_log(match, 1, 1)

    before = history()
    user("Ada").delete()
    assert (history(), table.match.names) == (before, ["Former player", "Bo"])


def test_a_match_goes_on_when_a_player_is_deleted(clock):
    table = table_with(*JUNK)
    user("Ada").delete()
    assert table.run_out_the_clock(clock).state.awaited == 1


def test_each_game_is_listed_with_its_own_log(clock):
    table = table_with(NEARLY, JUNK[0], top="B6").play(0, c.Draw(), c.Declare())
    match = table.run_out_the_clock(clock).match
    won, in_play = turn_logs.games(match)
    assert (won.number, won.result.winner, won.void) == (1, 0, False)
    assert in_play == turn_logs.PlayedGame(deal=2, number=2)
    assert [seen.type for seen in turn_logs.turn_log(match, 1, 0)] == ["dealt", "drew", "game_won"]


def test_a_log_shows_a_drawn_card_only_to_its_drawer():
    table = table_with(*JUNK, top="B6").play(0, c.Draw())
    for viewer, seen in ((0, cards("B6")), (1, ()), (None, ())):
        assert turn_logs.turn_log(table.match, 1, viewer)[-1].cards == seen
        assert present.table_now(table.id, viewer)[1].sightings[-1].cards == seen


def test_a_page_that_catches_up_gets_its_own_answer_and_the_time_left(clock):
    table = table_with(*JUNK, top="B6").play(0, c.Draw(), discard("B6")).play(1, c.Pass())
    clock.advance(500)
    own, rivals = (present.table_now(table.id, seat)[1].scene for seat in (1, 2))
    assert (own.answer, rivals.answer, own.countdown.left_ms) == ("pass", None, 1500)


def test_it_gets_only_the_latest_events(monkeypatch):
    monkeypatch.setattr("games.matches.store.RECENT_EVENTS", 2)
    table = table_with(*JUNK, top="B6").play(0, c.Draw(), discard("B6"))
    _, update = present.table_now(table.id, 0)
    assert ([seen.type for seen in update.sightings], update.follows) == (["drew", "discarded"], 2)
