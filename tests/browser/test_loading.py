"""What a table costs to load, and that playing at it loads nothing."""

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from games.engine import commands as c
from tests.browser.playing import make, play_out, play_until
from tests.browser.test_layout import HANDS
from tests.browser.test_notifications import worker_of
from tests.tables import start_table, table_with

FIRST_LOAD_BYTES = 200_000

# Straight after each swap: how many pictures are on show, and which of them are still blank.
WATCH_PICTURES = """() => {
  window.pictures = {shown: 0, blank: []};
  addEventListener("htmx:wsAfterMessage", () => {
    for (const picture of document.querySelectorAll("use")) {
      if (!picture.parentNode.checkVisibility()) continue;
      pictures.shown++;
      if (!picture.getBBox().width) pictures.blank.push(picture.href.baseVal);
    }
  });
}"""
# What a browser asks for when it has a moment, and a headless one may never.
ERRANDS = """async () => {
  await (await navigator.serviceWorker.ready).update();
  const link = (rel) => document.querySelector(`[rel=${rel}]`).href;
  const {icons} = await (await fetch(link("manifest"))).json();
  for (const url of [link("icon"), new URL(icons[0].src, link("manifest"))]) {
    await (await fetch(url)).blob();
  }
}"""


def settle_at(table, player):
    player.sit_at(table).page.wait_for_load_state("networkidle")
    player.page.evaluate(ERRANDS)
    return player


def first_visit(table, visitor):
    """By way of another page, which installs the service worker."""
    player = visitor(table.user(0))
    worker_of(player)
    return settle_at(table, player)


def test_the_first_load_of_a_table_is_light(visitor):
    table = table_with(*HANDS)
    me, requests = visitor(table.user(0), locale="ko"), []  # Korean has a second face to load
    me.page.on("requestfinished", lambda request: requests.append(request))
    me.sit_at(table).page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    loaded = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    print(f"{loaded} bytes in {len(requests)} requests")
    assert any(request.url.endswith(static("art/cards.svg")) for request in requests)
    assert loaded < FIRST_LOAD_BYTES


def test_the_page_names_every_script_so_that_none_waits_for_another(visitor, requests_served):
    table = table_with(*HANDS[:2])
    page = visitor(table.user(0)).sit_at(table).page.content()
    scripts = {
        path for path in requests_served if path.startswith("/static/") and path.endswith(".js")
    }
    assert static("js/news.js") in scripts
    assert [path for path in scripts if path not in page] == []


def test_a_second_visit_fetches_only_the_page(visitor, requests_served):
    table = table_with(*HANDS[:2], bots=1)
    me = first_visit(table, visitor)
    assert "/service-worker.js" in requests_served
    requests_served.clear()
    me.page.close()
    me.page = me.new_tab()
    settle_at(table, me)
    assert requests_served == [f"/tables/{table.id}/", f"/ws/tables/{table.id}/"]


@pytest.mark.extra
def test_a_match_fetches_nothing_and_draws_each_card_at_once(visitor, requests_served, clock):
    table = start_table(1, 2, victory_figure=2)
    me = first_visit(table, visitor)
    me.page.evaluate(WATCH_PICTURES)
    requests_served.clear()

    play_until(table, clock, {0: me}, lambda state: state.window_open and state.offer.seat != 0)
    me.sees(table)
    clock.advance(400)
    make(table, me, c.Claim())
    play_out(table, clock, {0: me})
    expect(me.sees(table)["#result h2"]).to_be_visible()

    assert {"claimed", "attacked", "ended"} <= set(table.event_types())
    pictures = me.page.evaluate("pictures")
    assert (requests_served, set(pictures["blank"])) == ([], set())
    assert pictures["shown"] > 1000
