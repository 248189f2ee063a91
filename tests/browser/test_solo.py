"""The daily puzzle and the campaign, to their ends, on a phone and by keyboard."""

import pytest
from playwright.sync_api import expect

from games.engine import commands as c
from games.matches.settlement import settle
from games.models import Battle, DailyTry, Match
from games.solo import campaign, daily
from games.solo.stages import STAGES
from tests.browser.players import DESKTOP, NARROW_PHONE, SMALL_PHONE
from tests.browser.playing import play_out
from tests.positions import JUNK, NEARLY
from tests.solo.alone import PAR, set_puzzles, solve
from tests.tables import Table, open_table, user


def tab_to_and_press(player, selector):
    for _ in range(60):
        player.page.keyboard.press("Tab")
        if player[selector].first.evaluate("it => it === document.activeElement"):
            return player.page.keyboard.press("Enter")
    pytest.fail(f"Tab never reaches {selector}")


def test_a_stranger_solves_the_daily_puzzle_on_a_small_phone(visitor):
    set_puzzles()
    pip = visitor(size=SMALL_PHONE, has_touch=True, permissions=["clipboard-read"])
    pip.page.goto("/solo/")
    pip["#to-daily"].tap()
    pip.press("Start")
    expect(pip.page.get_by_role("button", name="Guar!")).to_be_in_viewport(ratio=1)
    stale = pip.new_tab()
    stale.goto("/daily/")
    pip.press("Guar!")
    pip["button[value=H11]"].tap()
    expect(pip["#count"]).to_have_text("Card 2 of 5")
    stale.get_by_role("button", name="Pass").click()
    expect(stale.locator("#count")).to_have_text("Card 2 of 5")
    pip.page.bring_to_front()
    pip.page.reload()
    pip.press("Pass")
    expect(pip["#count"]).to_have_text("Card 3 of 5")
    pip.press("Guar!")
    expect(pip["#streak"]).to_have_text("1")
    pip.press("Copy my result")
    expect(pip["#paste"]).to_have_text("Copied")
    assert "3 cards, par 3" in pip.page.evaluate("navigator.clipboard.readText()")
    assert DailyTry.objects.get().moves == "claim H11 pass claim"
    expect(pip["#spread .own-bar b"]).to_have_text("3")
    pip[".solo-play .primary:not([data-settling])"].tap()
    expect(pip["h1"]).to_have_text("Yesterday’s puzzle")


def test_the_daily_puzzle_by_keyboard(visitor):
    set_puzzles()
    ada = visitor(user("Ada"), size=DESKTOP)
    ada.page.goto("/daily/")
    tab_to_and_press(ada, "main .primary")
    for step, key in enumerate("g5pg"):
        expect(ada["[name=step]"]).to_have_value(str(step))
        expect(ada["#ask"]).to_be_focused()
        ada.page.wait_for_load_state()
        ada.page.keyboard.press(key)
    expect(ada["#outcome"]).to_be_focused()
    assert DailyTry.objects.get().cards == 3


def test_the_daily_puzzle_in_webkit_and_firefox(engine_visitor):
    set_puzzles()
    daily.begin(user("Ada"))
    ada = engine_visitor(user("Ada")).go("/daily/")
    for step, move in enumerate(("pass", "pass", "claim")):
        ada.finds(f"#puzzle:not(.htmx-added, .htmx-settling) [name=step][value='{step}']")
        ada.press(f"[value={move}]")
    ada.finds("#best-line")


def test_a_daily_move_that_hangs_can_be_made_again(visitor):
    set_puzzles()
    daily.begin(user("Ada"))
    ada = visitor(user("Ada"))
    ada.page.goto("/daily/")
    ada["#puzzle"].evaluate(
        "it => it.setAttribute('hx-request', it.getAttribute('hx-request').replace(/\\d+/, 500))"
    )
    hung = []
    ada.page.route("**/daily/*/", lambda route: hung.append(route), times=1)
    ada.press("Pass")
    expect(ada["#unsent"]).to_be_visible()
    hung.pop().abort("aborted")
    ada.errors[:] = [error for error in ada.errors if not error.startswith("htmx:")]
    ada.press("Pass")
    expect(ada["#count"]).to_have_text("Card 2 of 5")


def test_a_daily_try_is_finished_after_midnight_and_leads_on_to_the_next(visitor, clock):
    set_puzzles()
    solve("Ada", PAR[:2])
    clock.advance(days=1)
    ada = visitor(user("Ada"), size=NARROW_PHONE)
    ada.page.goto("/daily/")
    ada.press("Guar!")
    expect(ada["#streak"]).to_have_text("1")
    ada.page.reload()
    expect(ada["#outcome"]).to_be_in_viewport()
    ada.press("Start today’s puzzle")
    expect(ada["#count"]).to_have_text("Card 1 of 5")


def test_a_stage_is_played_out_on_a_phone_and_leads_back_to_the_map(visitor, clock):
    pip = visitor(reduced_motion="reduce")
    pip.page.goto("/campaign/")
    pip.press("Play")
    expect(pip["#table[data-live]"]).to_be_visible()
    table = Table(Match.objects.get().id)
    play_out(table, clock, {0: pip})
    settle(table.id)
    expect(pip["#main.onward"]).to_have_text(
        "Next stage" if Battle.objects.get().stars else "Try again"
    )
    pip.page.get_by_text("To the map").click()
    expect(pip["#stars"]).to_have_text(f"★ {Battle.objects.get().stars}/30")
    expect(pip["#last"]).to_contain_text("Turnip Fields")


def test_the_last_stage_is_won_by_keyboard(visitor, monkeypatch):
    monkeypatch.setattr(campaign, "reached", lambda stars: STAGES)
    ada = visitor(user("Ada"), size=DESKTOP, reduced_motion="reduce")
    ada.page.goto("/campaign/")
    tab_to_and_press(ada, "#high-table button")
    expect(ada["#table[data-live]"]).to_be_visible()
    table = Table(Match.objects.get().id)
    for game in range(2):
        if game:
            table.play(0, c.Ready())
        ada.sit_at(table.arrange(NEARLY, *JUNK[1:], "H8 H9 D8 E10 O2", top="B6"))
        for action in ("draw", "declare"):
            expect(ada[f".action.{action}"]).to_be_enabled()
            tab_to_and_press(ada, f".action.{action}")
        expect(ada[".action.declare"]).to_have_count(0)
    expect(ada[".action.map:not([data-settling])"]).to_be_visible()
    expect(ada["#conquest .earned"]).to_have_text(["Win the match", "Win without losing a game"])
    settle(table.id)
    tab_to_and_press(ada, "text=To the map")
    expect(ada["#last"]).to_contain_text("You are the lord of Table Land!")


def test_someone_in_the_middle_of_a_puzzle_hears_that_a_person_has_come(visitor):
    set_puzzles()
    daily.begin(user("Cy"))
    cy = visitor(user("Cy"))
    cy.page.clock.install()
    cy.page.goto("/daily/")
    before = cy[".answers"].bounding_box()
    match = open_table(1, seat_count=2)
    cy.page.clock.fast_forward(10_000)
    expect(cy["#company a"]).to_have_text("Ada is looking for players")
    assert cy[".answers"].bounding_box() == before
    cy["#company a"].click()
    expect(cy.page).to_have_url(f"/tables/{match.id}/")
