"""Two taps, or two presses of a key, 150 ms apart do no more than one would."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import commands as c
from games.referee import Vote
from tests.browser.players import DESKTOP, NARROW_PHONE, PHONE
from tests.positions import JUNK, NEARLY, attack, discard
from tests.tables import open_table, table_with, user

DOUBLE_MS = 150

# All that a press could change.
STATE = """() => ({
  path: location.pathname,
  orders: orders.map(({type}) => type),
  sheet: document.querySelector("dialog[open]")?.id,
  picked: document.querySelector(".slot[aria-pressed=true]")?.id,
  changed,
  unfolded: document.querySelectorAll("details[open]").length,
})"""
# Noted as they happen, since the menu's switches come and go a little after the table is drawn.
CHANGED = """
  window.changed = [];
  document.addEventListener("change", ({target}) => changed.push(target.outerHTML), true);
"""
# Whether a press reached whatever it landed on.
HEARD = """
  window.heard = 0;
  document.addEventListener("click", () => heard++, true);
"""


def drawn(*hands, top, **options):
    return table_with(*hands, top=top, **options).play(0, c.Draw())


def on_offer(**options):
    """The last seat has discarded, so whatever the first uncovers could claim."""
    return table_with(*JUNK, top="B6", turn_of=2, **options).play(2, c.Draw(), discard("B6"))


def swapping():
    table = table_with(*JUNK, top="SWAP_CARD", turn_of=1)
    return table.play(1, c.Draw(), attack("SWAP_CARD", 0, "D1"))


def card(name):
    return f"#hand button:has([data-card={name}])"


def in_sheet(text):
    return f"dialog[open] button:text-is('{text}')"


MENU = "[data-opens=menu]"
VICTIM = "dialog[open] [data-victim='1']"
PACE = "#menu [data-opens=pace]"
SPEED = "#menu [data-opens=speed]"

# The table, the presses that lead up, the one that is doubled, and its orders and sheet.
PRESSES = {
    "draw": (lambda: table_with(*JUNK, top="SKULL"), [], "#side", ["draw"], None),
    "deck": (lambda: table_with(*JUNK), [], "#deck", ["draw"], None),
    "card": (lambda: drawn(*JUNK, top="B6"), [], card("B6"), [], None),
    "discard": (lambda: drawn(*JUNK, top="B6"), [card("B6")], "#main", ["discard"], None),
    "give": (swapping, [card("H1")], "#main", ["give"], None),
    "pass": (
        lambda: table_with(*JUNK, top="B6", turn_of=1).play(1, c.Draw(), discard("B6")),
        *([], "#side", ["pass"], None),
    ),
    "guar": (
        lambda: table_with(NEARLY, JUNK[1], top="B6", turn_of=1).play(1, c.Draw(), discard("B6")),
        *([], "#main", ["claim"], None),
    ),
    "declare": (lambda: drawn(NEARLY, JUNK[1], top="B6", bots=1), [], "#main", ["declare"], None),
    "declare the match": (
        lambda: drawn(NEARLY, JUNK[1], top="B6", victory_figure=1),
        *([], "#main", ["declare"], None),
    ),
    "ready": (
        lambda: drawn(NEARLY, JUNK[1], top="B6", bots=1).play(0, c.Declare()),
        *([], "#main", ["ready"], None),
    ),
    "discard an army": (
        lambda: drawn(NEARLY, JUNK[1], top="B6"),
        *([card("B6")], "#side", [], "confirm-waste"),
    ),
    "go back": (
        lambda: drawn(NEARLY, JUNK[1], top="B6"),
        *([card("B6"), "#side"], in_sheet("Go back"), [], None),
    ),
    "play on": (
        lambda: drawn(NEARLY, JUNK[1], top="B6"),
        *([card("B6"), "#side"], in_sheet("Play on"), ["discard"], None),
    ),
    "attack card": (lambda: drawn(*JUNK, top="SKULL"), [], card("SKULL"), [], "attack-SKULL"),
    "victim": (lambda: drawn(*JUNK, top="STEAL_1"), [card("STEAL_1")], VICTIM, ["attack"], None),
    "cancel": (
        lambda: drawn(*JUNK, top="SKULL"),
        *([card("H1"), card("SKULL")], in_sheet("Cancel"), [], None),
    ),
    "just discard it": (
        lambda: drawn(*JUNK, top="SKULL"),
        *([card("SKULL")], in_sheet("Just discard it"), ["discard"], None),
    ),
    "pile": (on_offer, [], "#seat-1 .pile", [], None),
    "close the piles": (on_offer, ["#seat-1 .pile"], "#piles [aria-controls]", [], None),
    "menu": (on_offer, [], MENU, [], "menu"),
    "close the menu": (on_offer, [MENU], in_sheet("Close"), [], None),
    "resign": (on_offer, [MENU], "#resign", [], "confirm-resign"),
    "keep playing": (on_offer, [MENU, "#resign"], in_sheet("Keep playing"), [], None),
    "confirm resigning": (on_offer, [MENU, "#resign"], in_sheet("Resign"), ["resign"], None),
    "speed": (on_offer, [MENU], SPEED, [], "speed"),
    "close speed": (on_offer, [MENU, SPEED], in_sheet("Close"), [], None),
    "adjourn": (on_offer, [MENU], PACE, [], "pace"),
    "propose": (on_offer, [MENU, PACE], in_sheet("7 days"), ["vote"], None),
    "motion": (lambda: on_offer().play(1, Vote(24)), [], "#motion", [], "pace"),
    "agree": (lambda: on_offer().play(1, Vote(24)), ["#motion"], "#agree", ["vote"], None),
    "decline": (lambda: on_offer().play(1, Vote(24)), ["#motion"], "#decline", ["vote"], None),
    "cancel orders": (
        lambda: on_offer(claims="sealed", window_seconds=10),
        *(["#my-orders"], in_sheet("Cancel"), [], None),
    ),
    "to the table": (lambda: on_offer(turn_hours=24), [], in_sheet("To the table"), [], None),
}


def centre(player, selector):
    player[selector].first.click(trial=True)
    box = player[selector].first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def settled(player, table):
    expect(player[".pressed"]).to_have_count(0)
    return player.sees(table).page.evaluate(STATE)


@pytest.mark.parametrize("name", PRESSES)
def test_the_second_half_of_a_double_press_does_nothing(visitor, clock, name):
    make_table, lead_up, doubled, orders, sheet = PRESSES[name]
    ada = visitor(user("Ada"), size=PHONE, has_touch=True, reduced_motion="reduce")
    ada.context.add_init_script(CHANGED)
    page = ada.page
    for by_key in (False, True) if doubled != "#deck" else (False,):
        table = make_table()
        clock.advance(400)
        ada.sit_at(table)
        for selector in lead_up:
            ada[selector].first.tap()
        point = centre(ada, doubled)
        if by_key:
            ada[doubled].first.focus()
        states = []
        for gap in (1000, DOUBLE_MS):  # the second lands on whatever the first has brought
            page.evaluate(f"pressGap = {gap}")
            page.keyboard.press("Enter") if by_key else page.touchscreen.tap(*point)
            if orders in (["pass"], ["claim"]):  # It is no event, so `sees` does not wait for it.
                expect(ada[f"{doubled}[data-move*={orders[0]}]"]).to_have_count(0)
            states.append(settled(ada, table))
        assert (by_key, states[1]) == (by_key, states[0])
        assert (states[0]["orders"], states[0]["sheet"]) == (orders, sheet)


@pytest.mark.parametrize("size", [NARROW_PHONE, DESKTOP], ids=str)
def test_wherever_a_sheet_opens_under_the_thumb_the_second_tap_does_not_reach_it(visitor, size):
    table = drawn("SKULL STEAL_1 STEAL_2 STEAL_3 SWAP_HANDS", *JUNK[1:], top="SWAP_CARD")
    ada = visitor(table.user(0), size=size, reduced_motion="reduce")
    ada.context.add_init_script(HEARD)
    ada.sit_at(table)
    for slot in range(6):
        point = centre(ada, f"#hand-{slot}")
        for gap in (1000, DOUBLE_MS):
            ada.page.evaluate(f"pressGap = {gap}")
            ada.page.mouse.click(*point)
        expect(ada["dialog[open]"]).to_have_id(re.compile("attack-"))
        assert ada.page.evaluate("heard") == slot + 1
        ada.page.keyboard.press("Escape")


def test_quick_presses_on_what_was_already_there_all_count(visitor):
    table = drawn(*JUNK, top="B6")
    ada = visitor(table.user(0), size=NARROW_PHONE).sit_at(table)
    box, main = ada[card("H7")].bounding_box(), ada["#main"].bounding_box()
    x = box["x"] + box["width"] / 2
    ada.page.mouse.click(x - box["width"] * 0.7, box["y"] + box["height"] - 4)
    ada.page.evaluate("pressGap = 100")
    ada.page.mouse.click(x, box["y"] + box["height"] - 4)
    ada.page.mouse.click(x, main["y"] + 6)
    assert ada.orders() == [{"type": "discard", "card": "H7"}]


def test_a_claim_goes_at_once_however_soon_after_a_press_elsewhere(visitor, clock):
    table = table_with(*JUNK, top="B6").play(0, c.Draw())
    cy = visitor(table.user(2), has_touch=True).sit_at(table)
    cy["#hand-0"].tap(force=True)
    cy.sees(table.play(0, discard("B6"))).page.evaluate("pressGap = 50")
    x, y = centre(cy, "#main")
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    cy.context.new_cdp_session(cy.page).send("Input.dispatchTouchEvent", touch)
    assert cy.orders() == [{"type": "claim", "declare": False}]


def test_a_finger_that_claims_does_not_declare_as_it_lifts(visitor, clock):
    table = PRESSES["guar"][0]()
    clock.advance(400)
    ada = visitor(table.user(0), has_touch=True)
    ada.context.add_init_script(CHANGED)
    ada.sit_at(table)
    x, y = centre(ada, "#main")
    finger = ada.context.new_cdp_session(ada.page)
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    expect(ada[".action.declare"]).to_be_visible()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert settled(ada, table)["orders"] == ["claim"]


def test_two_taps_on_a_slow_line_send_one_order(visitor):
    table = table_with(*JUNK)
    ada = visitor(table.user(0)).sit_at(table)
    sent = ada.page.evaluate("""() => {
      const draw = document.getElementById("side");
      draw.click(), draw.click();
      return orders.length;
    }""")
    assert sent == 1


def test_a_result_cannot_be_dismissed_by_a_press_that_was_on_its_way(visitor):
    table = table_with(JUNK[0], NEARLY, top="B6", turn_of=1).play(1, c.Draw())
    ada = visitor(table.user(0))
    ada.page.clock.install()
    point = centre(ada.sit_at(table), "#main")
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 0.5)
    ada.sees(table.play(1, c.Declare())).page.clock.run_for(800)
    ada.page.mouse.click(*point)
    ada.page.keyboard.press("r")
    assert ada.orders() == []
    ada.page.clock.run_for(200)
    ada.page.mouse.click(*point)
    assert ada.orders() == [{"type": "ready"}]


def test_in_a_waiting_room_a_double_tap_removes_one_bot(visitor):
    room = open_table(1, 3)
    ada = visitor(user("Ada"), size=DESKTOP)
    ada.context.add_init_script(HEARD)
    ada.page.goto(f"/tables/{room.id}/")
    point = centre(ada.connected(), ".remove")
    ada.page.mouse.click(*point)
    expect(ada[".remove"]).to_have_count(2)
    ada.page.evaluate(f"pressGap = {DOUBLE_MS}")
    ada.page.mouse.click(*point)
    assert ada.page.evaluate("heard") == 1


def test_a_screen_readers_click_counts_though_no_pointer_went_down(visitor):
    table = table_with(*JUNK)
    ada = visitor(table.user(0))
    ada.page.clock.install()
    ada.sit_at(table)["#heading"].click()
    ada.page.clock.fast_forward(1000)
    ada["#side"].dispatch_event("click", {"detail": 1})
    assert ada.orders() == [{"type": "draw"}]
