"""Reaching one's table from wherever one is, and a phone that stays awake for it."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.engine import commands as c
from games.tournaments import entering, organising, running
from tests.browser.slow_line import slow_line
from tests.live_site import eventually
from tests.positions import JUNK
from tests.tables import table_with, user
from tests.tournaments.evenings import announced, in_play, player, started, wait, win

# Safari grants a lock only to a page that has been tapped, and takes it back when that is hidden.
SAFARIS_WAKE_LOCK = """
  window.locks = [];
  let tapped = false;
  addEventListener("pointerup", () => (tapped = true), true);
  navigator.wakeLock.request = async () => {
    if (!tapped) throw new DOMException("Permission was denied", "NotAllowedError");
    const lock = {released: false, release: async () => void (lock.released = true)};
    locks.push(lock);
    return lock;
  };
"""
HIDE_AND_SHOW = """
  locks.forEach((lock) => lock.release());
  document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
"""


def is_at(person, night):
    expect(person["#table[data-live]"]).to_be_visible()
    expect(person.page).to_have_url(re.compile(f"/tables/{in_play(night)[0].id}/$"))
    expect(person["#call"]).to_be_hidden()


def holds_locks(person, count):
    eventually(lambda: person.page.evaluate("locks.filter((l) => !l.released).length") == count)


@pytest.mark.extra
def test_an_organiser_who_presses_start_on_a_slow_line_reaches_her_table(visitor, site):
    night, ada = announced(3), visitor(user("Ada"))
    entering.enter(night.id, user("Ada"))
    with slow_line(site, 600) as url:
        ada.page.goto(url + reverse("organise", args=[night.id]))
        ada.press("Start the round now")
        is_at(ada, night)
        ada.page.goto("about:blank")


def test_a_deal_takes_a_reader_along_and_only_calls_someone_who_is_busy(visitor, clock):
    (last,) = in_play(night := started(4))
    win(last), running.run(night.id)
    reader, typist, rival = (visitor(player(n)) for n in range(3))
    reader.page.goto(reverse("result", args=[last.id]))
    typist.page.goto(reverse("friends"))
    typist["main input:read-write"].first.fill("Half a na")
    friendly = table_with(*JUNK[:2])
    friendly.match.seats.filter(position=0).update(user=player(2))
    rival.sit_at(friendly)
    expect(rival["#call"]).to_contain_text("about to begin")
    expect(typist["#call"]).to_be_hidden()

    wait(night, clock)
    is_at(reader, night)
    expect(rival["#call .if-playing"].first).to_be_visible()
    expect(typist["#call a"]).to_be_in_viewport()
    expect(typist["main input:read-write"].first).to_have_value("Half a na")
    for busy in (typist, rival):
        busy.press("Go to your table: 1", "link")
        is_at(busy, night)

    reader.press("Lobby", "link")  # on purpose, so she is not sent back
    expect(reader.connected()["#call a"]).to_be_visible()
    expect(reader["#table"]).to_have_count(0)


def test_a_tab_that_was_opened_before_entering_is_called_too(visitor):
    night, ada = announced(3), visitor(user("Ada"))
    rules, sockets = ada.new_tab(), []
    rules.on("websocket", lambda socket: sockets.append(socket))
    rules.goto(reverse("rules"))
    ada.page.goto(night.get_absolute_url())
    ada.connected()
    assert sockets == []
    ada.press("Enter the tournament")
    expect(rules.locator("#call")).to_have_attribute("data-state", "entered")
    organising.start_round(night.id, 1), running.run(night.id)
    expect(rules.locator("#call a")).to_be_visible()


def test_a_wake_lock_is_asked_for_until_safari_grants_it(visitor):
    night, phone = announced(4), visitor(player(0), has_touch=True, is_mobile=True)
    phone.page.add_init_script(SAFARIS_WAKE_LOCK)
    phone.page.goto(night.get_absolute_url())
    expect(phone.connected()[".may-sleep"]).to_be_visible()
    holds_locks(phone, 0)
    phone["h1"].tap()
    holds_locks(phone, 1)
    expect(phone[".may-sleep"]).to_be_hidden()
    phone.page.evaluate(HIDE_AND_SHOW)
    holds_locks(phone, 1)
    entering.leave(night.id, player(0))
    holds_locks(phone, 0)

    phone.sit_at(table := table_with(*JUNK[:2]))
    phone["h1"].tap()
    holds_locks(phone, 1)
    table.play(1, c.Resign())
    holds_locks(phone, 0)
