"""What an organiser sees at a glance: who is missing, and which table is holding up the round."""

import lxml.html
import pytest

from games.console import screen, whereabouts
from games.console.consumer import SILENCE_MS, ConsoleAudience
from games.console.whereabouts import Lines
from games.engine import commands as c
from games.matches import presence
from games.models import Match, Seat
from games.sockets.wire import Closed
from games.tournaments import entering, organising
from tests.live_site import eventually
from tests.positions import JUNK
from tests.tables import table_with, user
from tests.tournaments.evenings import (
    SPARE,
    announced,
    in_play,
    names_at,
    player,
    seen,
    started,
    win,
)


def all_heard(night):
    return Lines(dict.fromkeys(night.entries.values_list("user", flat=True), False), True)


def look_at(table, *names):
    for seat in Seat.objects.filter(match=table.id, user__username__in=names):
        presence.renew(seat, f"{table.id} {seat.position}", 20, looking=True)


def drawn(night, lines):
    overview = seen(night)
    parts = screen.parts(overview, whereabouts.of(overview, lines), night.organisers(), owns=True)
    return {name: str(part) for name, part in parts.items()}


def troubles(night, lines):
    overview = seen(night)
    found = whereabouts.of(overview, lines).troubles
    return {entry.name: found[entry.pk] for entry in overview.entries if entry.pk in found}


def shown(tab, part):
    tab.news()
    return " ".join(tab.parts[part].text.split())


@pytest.fixture
def console(visit, monkeypatch):
    monkeypatch.setattr(ConsoleAudience, "rest_seconds", 0)
    return lambda night, name="Ada": visit.page(f"/ws/tournaments/{night.id}/organise/", name)


def test_each_kind_of_trouble_is_told_apart(db, clock):
    (table,), friendly = (
        in_play(night := started(5, options={"seat_count": 5})),
        table_with(*JUNK[:2]),
    )
    friendly.match.seats.filter(position=0).update(user=player(1))
    look_at(table, "Player 3", "Player 4"), look_at(friendly, "Player 1")
    heard = {player(n).pk: n == 3 for n in range(1, 5)}
    assert troubles(night, Lines(heard, is_whole=True)) == {
        "Player 0": "away",
        "Player 1": "elsewhere",
        "Player 2": "not_at_table",
        "Player 3": "poor_line",
    }


def test_the_table_that_waits_for_someone_comes_first_and_then_the_last_is_marked(db, clock):
    first, second = in_play(night := started(8))
    missing, *others = names_at(second)
    look_at(first, *names_at(first)), look_at(second, *others)
    html = drawn(night, all_heard(night))["tables"]
    assert html.index("progress-2") < html.index("Held up by") < html.index("progress-1")
    assert missing in html.partition("Held up by")[2] and "The round is waiting" not in html
    win(second)
    now = drawn(night, all_heard(night))
    assert "The round is waiting" in now["tables"] and "1 of 2" in now["tally"]


def test_an_answer_to_a_discard_changes_nothing_that_is_shown(db, clock):
    (table,) = in_play(night := started(4, options={"claims": "sealed", "window_seconds": 10}))
    table.arrange(*JUNK, SPARE, top="B6", turn_of=0).play(0, c.Draw())
    table.play(0, c.Discard(table.match.state().players[0].hand[0]))
    before, revision = drawn(night, all_heard(night)), table.match.revision
    clock.advance(seconds=1)
    table.play(2, c.Pass())
    assert table.match.revision > revision and drawn(night, all_heard(night)) == before


def test_a_broken_table_is_named_and_the_rest_still_show(db, clock):
    first, _ = in_play(night := started(8))
    Match.objects.filter(pk=first.id).update(snapshot={"nonsense": 1})
    html = drawn(night, Lines())["tables"]
    assert html.rindex("has a fault") < html.index("progress-2")


def test_a_league_expects_nobody_to_be_there(db):
    assert troubles(started(4, options={"turn_hours": 24}), Lines({}, True)) == {}


def test_a_look_takes_four_queries_however_many_play(db, django_assert_num_queries):
    overview = seen(started(16))
    with django_assert_num_queries(4):
        assert len(whereabouts.of(overview, Lines()).tables) == 4


def test_a_slow_line_and_then_a_dead_one_show_by_themselves(
    visit, console, heartbeat, clock, monkeypatch
):
    monkeypatch.setattr("games.sockets.lag.SILENT_AFTER", 10**6)  # These tabs ignore most pings.
    monkeypatch.setattr("games.sockets.lag.SAMPLES", 10**4)
    night = announced(2)
    ada = console(night)
    quick, slow = (visit.open("/ws/call/?call=entered", f"Player {n}") for n in range(2))
    eventually(lambda: "Everyone who has checked in is here" in shown(ada, "troubles"))
    slow.news(), slow.lag_by(clock, 400)
    eventually(lambda: shown(ada, "troubles") == "poor line: 1Player 1")
    quick.socket.close()

    def is_away():
        clock.advance(SILENCE_MS // 4)
        return shown(ada, "troubles") == "away: 1Player 0 poor line: 1Player 1"

    eventually(is_away)


def test_a_helper_who_is_dropped_loses_the_console(console):
    night = announced(2)
    organising.name_helper(night.id, user("Ada"), "Player 0")
    helper = console(night, "Player 0")
    organising.drop_helper(night.id, night.entries.get(user=player(0)).pk)
    assert helper.close_code() == Closed.NOT_FOUND


def test_whoever_may_press_start_is_told_who_is_still_in_another_match(db, clock, browser_of):
    night, friendly = announced(3), table_with(*JUNK[:2])
    entering.enter(night.id, user("Bo"))
    ada, page = browser_of("Ada"), night.get_absolute_url()
    assert "Still in another match" not in ada.get(page).text
    look_at(friendly, "Bo")
    assert "Bo" in ada.get(page).text.partition("Still in another match")[2][:100]


@pytest.mark.parametrize(("plays", "page"), [(False, "organise/"), (True, "?round=0")])
def test_start_on_the_console_leaves_it_only_for_an_organiser_who_plays(
    db, browser_of, plays, page
):
    night, ada = announced(4), browser_of("Ada")
    if plays:
        entering.enter(night.id, user("Ada"))
    drawn_page = lxml.html.fromstring(ada.get(f"{night.get_absolute_url()}organise/").text)
    start = drawn_page.get_element_by_id("start")
    pressed = ada.post(start.get("formaction"), {"do": start.get("value")})
    assert pressed.url == night.get_absolute_url() + page
