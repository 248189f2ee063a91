"""A program repeats an order until it is answered, and the database is slow to answer."""

import json
from threading import Event

from games.matches import play
from tests.positions import JUNK
from tests.sockets.tabs import PATIENCE
from tests.tables import table_with


def test_repeats_that_waited_behind_an_order_share_its_answer(visit, site, clock, monkeypatch):
    bo = visit.table(table_with(*JUNK), "Bo")
    database_is_back, asked, submit = Event(), [], play.submit

    def slowly(*arguments, **options):
        asked.append(database_is_back.wait(PATIENCE))
        submit(*arguments, **options)

    monkeypatch.setattr(play, "submit", slowly)
    order = bo.until(lambda: bo.pings).order("draw")
    for _ in range(5):
        bo.socket.send(order)
    bo.socket.send(json.dumps({"pong": bo.pings.pop()}))
    bo.until(lambda: bo.pings)  # so all five have arrived
    clock.advance(seconds=1)
    database_is_back.set()
    assert [bo.reply()["refused"] for _ in range(5)] == ["not_your_turn"] * 5
    assert len(asked) == 1
    assert bo.send(order) == "not_your_turn" and len(asked) == 2
