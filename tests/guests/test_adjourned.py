"""A guest who has agreed to adjourn plays that match on over days."""

import re

import pytest

from games.engine import commands as c
from games.matches.settlement import settle
from games.referee import Vote
from tests.tables import Table

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def adjourned(playing):
    table, pip = playing
    assert table.play(0, Vote(24)).play(1, Vote(24)).match.turn_hours == 24
    return table, pip


def test_every_way_on_from_the_table_and_the_inbox_is_open(adjourned):
    table, pip = adjourned
    ways = {f"/inbox/next/?after={table.id}", f"/join/{table.match.code}/"}
    for path in ("/", f"/tables/{table.id}/", "/inbox/"):
        ways |= set(re.findall(r'(?:<a [^>]*href|hx-get)="(/[^"]*)"', pip.get(path).text))
    assert f"/tables/{table.id}/orders/" in ways
    for way in ways:
        page = pip.get(way, follow=True)
        assert page.status_code == 200 and "not for guests" not in page.text, way
    assert "holiday" not in pip.get("/inbox/").text


def test_its_rematch_is_live_and_seats_them(adjourned, ada):
    table, pip = adjourned
    settle(table.play(0, c.Resign()).id)
    for client in (ada, pip):
        client.post(f"/tables/{table.id}/rematch/")
    rematch = table.match.rematch
    pip.post(f"/tables/{rematch.id}/ready/?terms={rematch.agreement_mark}", {"ready": ""})
    rematch = Table(rematch.id).match
    assert (rematch.names, rematch.turn_hours, rematch.status) == (["Ada", "Pip"], 0, "playing")
