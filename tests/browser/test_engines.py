"""The table in WebKit and Firefox. Every other browser test uses Chromium."""

from pathlib import Path

from games.engine import commands as c
from tests.browser.playing import REACTION_MS, make
from tests.live_site import eventually
from tests.positions import attack, discard
from tests.tables import table_with

DRAWING_FAULTS = Path(__file__).with_name("drawing_faults.js").read_text()
# A card must be whole in the frame in which it arrives, and not only by the time a test looks.
WATCH = f"""() => {{
  window.faults = [];
  document.addEventListener("htmx:wsAfterMessage", () =>
    requestAnimationFrame(() => faults.push(...({DRAWING_FAULTS})())));
}}"""


def test_a_whole_match_is_drawn_and_played_with_no_request(engine_visitor, requests_served, clock):
    hands = ("H7 D8 E9 B1 B3", "H1 D2 B5 O12 STEAL_1")
    top = "SKULL H3 D4 E4 O1 O2 B12 O10 B2 E12 B11"
    table = table_with(*hands, top=top, victory_figure=2)
    ada = engine_visitor(table.user(0)).sit_at(table)
    eventually(lambda: not ada.window.run(DRAWING_FAULTS))
    ada.window.run(WATCH)
    assert any(path.endswith(".svg") for path in requests_served)
    requests_served.clear()

    def ada_plays(*moves):
        for move in moves:
            ada.sees(table)
            clock.advance(REACTION_MS)
            make(table, ada, move)

    def bo_plays(*moves):
        for move in moves:
            ada.sees(table.play(1, move))

    ada_plays(c.Draw(), attack("SKULL", 1))
    bo_plays(c.Draw(), discard("B12"))
    ada_plays(c.Draw(), discard("B1"))
    bo_plays(c.Draw(), discard("B2"))
    ada_plays(c.Claim(), discard("B3"))
    bo_plays(c.Draw(), discard("H3"))
    ada_plays(c.Draw(), c.Declare(), c.Ready())
    bo_plays(c.Ready(), c.Resign())

    assert {"attacked", "claimed", "game_won"} <= set(table.event_types())
    ada.window.until("() => document.getElementById('result').innerText.includes('Ada')")
    ada.finds("#frame[data-stage=over]")
    assert ada.window.run("() => faults") == []
    assert requests_served == []


def test_a_window_is_as_narrow_as_a_small_phone_and_reports_errors(open_window, site):
    window = open_window()
    window.go(f"{site.url}/rules/")
    window.resize(320, 568)
    assert window.run("() => matchMedia('(width: 320px) and (height: 568px)').matches")
    assert window.errors == []
    window.run("() => { setTimeout(() => missing()); console.error('Logged'); }")
    eventually(lambda: len(window.errors) == 2)
