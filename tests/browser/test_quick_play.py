"""Dragging and flicking cards, and what the page plays by itself."""

import pytest
from playwright.sync_api import expect

from games.engine import commands as c
from tests.live_site import eventually
from tests.positions import JUNK, NEARLY, attack, discard
from tests.tables import table_with, user


def middle(player, selector):
    box = player[selector].first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(player, card, to=None, by=(0, 0), ms=600, lift=True):
    """A real touch, whose events say that it took this long."""
    x, y = middle(player, f"#hand [data-card={card}]")
    end_x, end_y = middle(player, to) if to else (x + by[0], y + by[1])
    player.page.evaluate(f"moveGap = {ms / 6}")
    finger = player.context.new_cdp_session(player.page)
    for step in range(7):
        point = {"x": x + (end_x - x) * step / 6, "y": y + (end_y - y) * step / 6}
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        finger.send("Input.dispatchTouchEvent", touch)
    if lift:
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def holding(visitor, *hands, top):
    table = table_with(*hands or JUNK, top=top).play(0, c.Draw())
    return table, visitor(table.user(0), has_touch=True, reduced_motion="reduce").sit_at(table)


@pytest.mark.parametrize(
    ("how", "plays"),
    [
        ({"to": "#deck"}, True),
        ({"by": (10, -48), "ms": 60}, True),
        ({"by": (10, -48), "ms": 900}, False),
        ({"by": (5, -24), "ms": 30}, False),
        ({"by": (-120, 0), "ms": 60}, False),
    ],
    ids=["drag", "flick", "slow nudge", "sloppy tap", "sideways"],
)
def test_a_card_is_discarded_by_a_drag_or_a_flick_and_otherwise_only_picked(visitor, how, plays):
    _, ada = holding(visitor, top="B6")
    swipe(ada, "B6", **how)
    assert ada.orders() == [{"type": "discard", "card": "B6"}] * plays
    expect(ada["[aria-pressed=true] [data-card=B6]"]).to_have_count(0 if plays else 1)
    expect(ada[".dragged"]).to_have_count(0)


def test_a_mouse_drags_too(visitor):
    _, ada = holding(visitor, top="B6")
    ada["#hand [data-card=B6]"].drag_to(ada["#offer"])
    expect(ada["#offer [data-card=B6]"]).to_be_visible()


def test_flicking_away_an_army_asks_first(visitor):
    _, ada = holding(visitor, NEARLY, JUNK[1], top="B6")
    swipe(ada, "B6", to="#deck")
    expect(ada["#confirm-waste"]).to_be_visible()
    assert ada.orders() == []


def test_an_attack_card_hits_the_rival_that_it_is_dropped_on(visitor):
    _, ada = holding(visitor, top="SKULL")
    swipe(ada, "SKULL", to="#seat-2")
    expect(ada["#seat-2 [data-card=SKULL]"]).to_be_visible()


def test_or_flicked_at(visitor):
    _, ada = holding(visitor, top="SKULL")
    (x, y), (seat_x, seat_y) = middle(ada, "#hand [data-card=SKULL]"), middle(ada, "#seat-1")
    swipe(ada, "SKULL", by=((seat_x - x) / 5, (seat_y - y) / 5), ms=60)
    expect(ada["#seat-1 [data-card=SKULL]"]).to_be_visible()


def test_an_attack_card_that_misses_is_not_thrown_away(visitor):
    _, ada = holding(visitor, top="SKULL")
    swipe(ada, "SKULL", to="#deck", ms=3000)
    expect(ada["dialog[open] [data-victim]:visible"]).to_have_count(2)
    assert ada.orders() == []


def test_a_swap_dropped_on_a_rival_asks_only_for_the_card_to_give(visitor):
    _, ada = holding(visitor, top="SWAP_CARD")
    swipe(ada, "SWAP_CARD", to="#seat-2")
    ada["dialog[open] [value=H7]"].check()
    ada["dialog[open] [data-victim]:visible"].click()
    assert ada.orders() == [{"type": "attack", "card": "SWAP_CARD", "victim": 2, "gift": "H7"}]


def test_a_drag_ends_with_its_turn(visitor, clock):
    table, ada = holding(visitor, top="B6")
    swipe(ada, "H1", to="#deck", lift=False)
    expect(ada[".dragged"]).to_be_visible()
    ada.sees(table.run_out_the_clock(clock))
    expect(ada[".dragged"]).to_have_count(0)


def test_against_bots_the_page_passes_on_a_useless_card_and_draws(visitor, clock):
    user("Ada", auto_draw=True, auto_pass=True)
    table = table_with(NEARLY, "D1 D12 E1 O1 B12", top="H1 D9", turn_of=1, bots=1)
    ada = visitor(table.user(0)).sit_at(table)
    table.run_out_the_clock(clock).run_out_the_clock(clock)
    expect(ada["#hand [data-card=D9]"]).to_be_visible()
    assert ada.orders() == [{"type": "pass"}, {"type": "draw"}]


def test_with_the_switches_off_it_plays_nothing_and_then_offers_them(visitor, clock):
    hands = (NEARLY, "D1 D11 E1 O1 B12", "H5 D6 E7 H12 O12")
    table = table_with(*hands, top="H1 O8 D9", turn_of=1, bots=2)
    ada = visitor(table.user(0)).sit_at(table)
    for passed in range(2):
        while not table.state.window_open:
            table.run_out_the_clock(clock)
        assert len(ada.sees(table).orders()) == passed
        expect(ada["#speed-offer"]).to_be_hidden()
        ada["#side"].click()
        eventually(lambda: not table.state.window_open)
    ada["#speed-offer"].click()
    ada.page.get_by_label("Pass automatically").check()
    ada.page.get_by_label("Quick").check()
    eventually(lambda: table.referee.timing.bot_speeds == {0: "quick"})
    eventually(lambda: user("Ada").auto_pass and user("Ada").bot_speed == "quick")
    ada.press("Close")
    expect(ada["#speed-offer"]).to_be_hidden()


def test_someone_who_has_walked_away_is_not_kept_present_by_their_page(visitor, clock):
    user("Ada", auto_draw=True)
    table = table_with(*JUNK[:2], top="B2 SKULL")
    ada = visitor(table.user(0)).sit_at(table)
    expect(ada["#hand .slot"]).to_have_count(6)
    table.run_out_the_clock(clock).run_out_the_clock(clock).play(1, c.Draw(), attack("SKULL", 0))
    assert ada.sees(table).orders() == [{"type": "draw"}]
    assert table.run_out_the_clock(clock).state.away == (0,)


def test_among_people_it_waits_out_the_window_and_then_draws(visitor, clock):
    user("Bo", auto_draw=True, auto_pass=True)
    table = table_with(*JUNK[:2], top="B6")
    bo = visitor(table.user(1)).sit_at(table)
    assert bo.sees(table.play(0, c.Draw(), discard("B6"))).orders() == []
    table.run_out_the_clock(clock)
    expect(bo["#hand .slot"]).to_have_count(6)
