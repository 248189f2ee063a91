"""The inbox tells a player whatever has changed at their tables."""

import re

from django.utils.html import strip_tags

from games.engine import commands as c
from games.matches import holidays, play
from games.referee import Vote
from tests.positions import JUNK
from tests.tables import open_table, table_with, user


def row(client):
    page = client.get("/inbox/").text.replace("><", "> <")
    return " ".join(strip_tags(re.search(r'<li class="row.*?</a>', page, re.S)[0]).split())


def test_it_says_whose_turn_it_is_and_gives_a_far_deadline_its_date(ada, browser_of):
    table = table_with(*JUNK, turn_hours=168)
    assert "The match has started. It is your turn 7 days left Tuesday 8 January, 00:00" in row(ada)
    assert "To play: Ada" in row(browser_of("Bo"))
    table.match.seats.update(last_seen_sequence=2)
    assert "has started" not in row(ada)


def test_it_warns_of_a_first_timeout(ada, clock):
    table = table_with(*JUNK, turn_hours=24)
    assert "ran out of time" not in row(ada)
    table.run_out_the_clock(clock)
    assert "You ran out of time. Once more" in row(ada)


def test_a_paused_match_says_so_and_when_it_will_be_abandoned(ada):
    table = table_with(*JUNK[:2], turn_hours=24)
    play.call(table.id, c.StandIn(0))
    assert "A bot is playing for you" in row(ada)
    play.call(table.id, c.StandIn(1))
    assert "A bot is playing" not in row(ada)
    assert "Paused until" in row(ada) and "Abandoned in 7 days Tuesday 8 January" in row(ada)


def test_it_tells_of_a_request_to_resume_a_holiday_and_a_resignation(ada, browser_of):
    table_with(*JUNK, turn_hours=24).play(1, Vote(0)).play(2, c.Resign())
    holidays.switch(user("Bo"), on=True)
    for news in ("Asking to resume live: Bo", "On holiday: Bo", "Resigned: Cy"):
        assert news in row(ada)
    assert "Asking to resume" not in row(browser_of("Bo"))


def test_it_lists_a_table_that_is_still_filling(ada):
    open_table(seat_count=4, turn_hours=24)
    assert "Ada Bo 2/4" in row(ada)
