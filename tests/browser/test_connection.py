"""Dead sockets, reloads and second tabs. The page's own clock is stepped, not waited for."""

import pytest
from django.db import OperationalError
from playwright.sync_api import expect

from games.engine import commands as c
from games.live.tables import LiveTable
from tests.browser.playing import make
from tests.positions import JUNK, cards, discard
from tests.tables import table_with

# While cut, sockets pass nothing either way and never say so, as on a phone in a tunnel.
CUTTABLE_LINE = """
  window.WebSocket = class extends WebSocket {
    constructor(...how) {
      super(...how);
      this.addEventListener("message", (event) => {
        this.dead ||= window.cut;
        if (this.dead) event.stopImmediatePropagation();
      });
    }
    send(data) { if (!window.cut) super.send(data); }
  };
"""
FIRST_SOCKET_HANGS = """
  const hung = Object.assign(new EventTarget(), {
    readyState: WebSocket.CONNECTING,
    close() { this.readyState = WebSocket.CLOSED; this.onclose?.({code: 1006}); },
  });
  let opened = 0;
  window.WebSocket = new Proxy(WebSocket, {
    construct: (Real, how) => (opened++ ? new Real(...how) : hung),
  });
"""


@pytest.fixture
def table(site):
    return table_with(*JUNK[:2], top="B2 B3")


@pytest.fixture
def cut_off(visitor, table):
    ada = visitor(table.user(0))
    ada.context.add_init_script(CUTTABLE_LINE)
    ada.page.clock.install(time=0)
    ada.sit_at(table).page.evaluate("window.cut = true")
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 0.5)
    return ada


def test_a_dead_socket_is_noticed_within_five_seconds_and_no_click_is_played_later(cut_off, table):
    ada = cut_off
    button = ada["#side"].bounding_box()
    ada["#side"].click()  # lost on the way
    ada.page.clock.run_for(4500)
    expect(ada["#connection"]).to_have_text("Connection lost. Reconnecting…", use_inner_text=True)
    ada.page.mouse.click(button["x"] + 9, button["y"] + 9)
    ada.page.keyboard.press("d")

    ada.page.evaluate("window.cut = false")
    ada.page.clock.run_for(4500)
    ada.page.clock.resume()
    ada.connected()
    expect(ada["#connection"]).to_be_hidden()
    assert ada.orders() == []
    make(table, ada, c.Draw())
    assert table.event_types() == ["drew"]


def test_it_is_noticed_at_once_on_returning_to_the_page(cut_off, table):
    ada = cut_off
    table.play(0, c.Draw())
    ada.page.clock.run_for(2000)
    locked = ada.page.evaluate("""() => {
      document.dispatchEvent(new Event("visibilitychange"));
      window.cut = false;
      return document.getElementById("table").inert;
    }""")
    assert locked
    assert "B2" in ada.connected().sees(table).hand()


def test_a_reload_and_a_second_tab_show_the_true_state(visitor):
    table = table_with(*JUNK, top="B2")
    cy = visitor(table.user(2)).sit_at(table)
    first = cy.page
    table.play(0, c.Draw(), discard("B2"))
    cy.page = cy.new_tab()
    make(table, cy.sit_at(table), c.Pass())
    expect(first.locator("#status")).to_have_text("You passed.")
    cy.page.reload()
    expect(cy["#status"]).to_have_text("You passed.")
    assert cards(" ".join(cy.hand())) == cards(JUNK[2])


def test_a_first_socket_that_never_opens_is_tried_again(visitor, table):
    ada = visitor(table.user(0))
    ada.context.add_init_script(FIRST_SOCKET_HANGS)
    ada.page.clock.install(time=0)
    ada.page.goto(f"/tables/{table.id}/")
    ada.page.clock.run_for(4500)
    expect(ada["#connection"]).to_be_visible()
    ada.page.clock.run_for(8000)
    make(table, ada.connected(), c.Draw())


def test_a_move_that_could_not_be_stored_is_sent_again(visitor, table, monkeypatch):
    async def fail_once(*arguments):
        monkeypatch.setattr(LiveTable, "submit", submit)
        raise OperationalError

    submit = LiveTable.submit
    ada = visitor(table.user(0)).sit_at(table)
    monkeypatch.setattr(LiveTable, "submit", fail_once)
    ada["#side"].click()
    expect(ada["#hand .slot"]).to_have_count(6)
    assert table.event_types() == ["drew"]
