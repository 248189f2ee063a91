"""Animation, sound and the tab's title."""

import pytest
from playwright.sync_api import expect

from games.engine import commands as c
from tests.positions import JUNK, NEARLY, attack, discard
from tests.tables import table_with

WATCH = """
  window.seen = {flights: 0, bubbles: [], scraps: 0, sounds: 0, buzzes: 0};
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    seen.flights++;
    return animate.apply(this, how);
  };
  const start = AudioScheduledSourceNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { seen.sounds++; start.call(this, at); };
  navigator.vibrate = () => seen.buzzes++;
  new MutationObserver((changes) => changes.forEach(({addedNodes}) => addedNodes.forEach((node) => {
    if (node.matches?.(".scrap")) seen.scraps++;
    if (node.matches?.(".bubble")) seen.bubbles.push(node.textContent);
  }))).observe(document, {childList: true, subtree: true});
"""


def watcher(visitor, table, seat, **options):
    player = visitor(table.user(seat), **options)
    player.context.add_init_script(WATCH)
    return player.sit_at(table)


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_a_claim_shows_who_took_the_card_and_who_was_skipped(visitor, clock, motion, flies):
    table = table_with(*JUNK, top="B6")
    bo = watcher(visitor, table, 1, reduced_motion=motion)
    table.play(0, c.Draw(), discard("B6"))
    clock.advance(400)
    table.play(2, c.Claim()).run_out_the_clock(clock)
    seen = bo.sees(table).page.evaluate("seen")
    assert seen["bubbles"] == ["Guar!0.40 s", "Skipped"]
    assert (seen["flights"] > 0) == flies


def test_nothing_in_flight_covers_the_button_or_takes_its_press(visitor):
    table = table_with(*JUNK, top="SKULL B2 B3 B4 B5 B6 B9")
    cy = visitor(table.user(2)).sit_at(table)
    cy.context.new_cdp_session(cy.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.play(0, c.Draw(), attack("SKULL", 2)).play(1, c.Draw(), discard("B9"))
    assert cy.sees(table)["#stage .card"].count() > 5
    expect(cy["#main [data-card=B9]"]).to_be_visible()
    cy["#offer .card"].click(trial=True)
    cy["#main"].click(trial=True)


def test_every_card_in_flight_lands(visitor):
    table = table_with(*JUNK, top="SKULL")
    bo = watcher(visitor, table, 1)
    dealt = bo.page.evaluate("seen.flights")
    assert dealt > 15
    bo.sees(table.play(0, c.Draw(), attack("SKULL", 2)))
    assert bo.page.evaluate("seen.flights") > dealt + 10
    expect(bo["#stage > *"]).to_have_count(0)


def test_the_match_is_celebrated_by_its_winner_whoever_won_the_last_game(visitor, clock):
    table = table_with(NEARLY, *JUNK[1:], top="B6", victory="lowest_score", victory_figure=1)
    ada, bo = (watcher(visitor, table, seat) for seat in (0, 1))
    table.play(0, c.Resign())
    while table.match.status != "over":
        table.run_out_the_clock(clock)
    expect(bo["#result h2"]).to_have_text("You win the match!")
    assert table.state.last_game.winner == 0
    assert [p.sees(table).page.evaluate("seen.scraps") > 0 for p in (ada, bo)] == [False, True]


def test_the_victim_of_an_attack_is_told_so(visitor):
    table = table_with(*JUNK, top="SKULL")
    cy = visitor(table.user(2), reduced_motion="reduce").sit_at(table)
    table.play(0, c.Draw(), attack("SKULL", 2))
    expect(cy["#notice"]).to_have_text("Ada attacks Cy with Skull.")


@pytest.mark.parametrize("muted", [False, True])
def test_an_attack_is_heard_and_felt_unless_muted(visitor, muted):
    table = table_with(*JUNK, top="SKULL")
    cy = watcher(visitor, table, 2)
    cy.press("Menu")
    cy.page.get_by_label("Sound and vibration").set_checked(not muted)
    table.play(0, c.Draw(), attack("SKULL", 2))
    seen = cy.sees(table).page.evaluate("seen")
    assert (seen["sounds"] == 0, seen["buzzes"] == 0) == (muted, muted)


def test_the_title_flags_your_turn(visitor):
    table = table_with(*JUNK[:2], top="SKULL")
    bo = visitor(table.user(1)).sit_at(table)
    expect(bo.page).to_have_title("Table · Frenetic Village")
    table.play(0, c.Draw(), attack("SKULL", 1))
    expect(bo.page).to_have_title("● Your turn! · Table · Frenetic Village")
