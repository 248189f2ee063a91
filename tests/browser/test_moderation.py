"""From a report to its consequences, with everyone's pages open."""

import re
from pathlib import Path

from playwright.sync_api import expect

from games.engine import commands as c
from games.models import Report
from tests.browser.players import DESKTOP
from tests.moderation.cases import REASON, logged, moderator, page_of, reported
from tests.positions import JUNK
from tests.tables import PASSWORD, Table, open_table, start_table, table_with, user

PROMPTLY = 2000  # ms. Sockets also check their login every 5 s, which would be too late
FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()


def write(player, text):
    player["#chat-text"].fill(text)
    player.press("Send")


def decide(warden, *actions):
    for action in actions:
        warden.page.get_by_label(action).check()
    warden.page.get_by_label("Reason").fill(REASON)
    warden.press("Confirm")
    expect(warden[".messagelist"]).to_contain_text("Done")


def test_a_report_leads_to_a_ban_that_cuts_off_the_offenders_page(visitor):
    table = table_with(*JUNK[:2], top="B9 B10")
    ada = visitor(user("Ada")).sit_at(table)
    bo = visitor(user("Bo"), size=DESKTOP).sit_at(table)
    bo_lobby = bo.new_tab()
    bo_lobby.goto("/")
    expect(bo_lobby.locator("[data-live]")).to_be_attached()
    write(bo, "<b>You toad</b>")

    ada.press("Chat")
    with ada.context.expect_page() as opened:
        ada.press("Report this message", "link")
    form = opened.value
    expect(form.locator("blockquote")).to_have_text("Bo <b>You toad</b>")
    form.get_by_label("Insults or harassment").check()
    form.get_by_role("button", name="Send report").click()
    expect(form.get_by_role("heading", name="Thank you")).to_be_visible()
    form.close()

    warden = visitor()
    warden.page.goto("/admin/")
    warden.page.get_by_label("Name or email").fill(moderator().username)
    warden.page.get_by_label("Password").fill(PASSWORD)
    warden.press("Log in")
    warden.press("Open reports: 1", "link")
    warden.press("Bo · Insults or harassment", "link")
    expect(warden[".marked"]).to_contain_text("<b>You toad</b>")
    decide(warden, "Hide the message", "Ban the player")

    for page in (bo.page, bo_lobby):
        expect(page.locator("[data-live]")).to_have_count(0, timeout=PROMPTLY)
    for page in (bo.page, bo_lobby):
        expect(page).to_have_url(re.compile("/standing/$"))
        expect(page.locator(".sanction")).to_contain_text("Your account is banned")
        expect(page.locator(".sanction")).to_contain_text(REASON)
    assert (logged(), Report.objects.get().status) == (["hide", "ban"], "upheld")

    expect(ada["#chat-lines li"]).to_have_count(0)
    ada.page.keyboard.press("Escape")
    expect(ada["#read-notices"]).to_be_visible()
    ada.sees(table).make(c.Draw())
    expect(ada["#hand .card"]).to_have_count(6)
    assert table.state.away == (1,)


def test_a_mute_and_its_lifting_reach_an_open_room(visitor):
    room = Table(open_table().id)
    bo, warden = visitor(user("Bo")).sit_at(room), visitor(moderator())
    warden.page.goto(page_of(user("Bo")))
    decide(warden, "Mute the player")
    expect(bo["#chat-state"]).to_contain_text("muted", timeout=PROMPTLY)
    decide(warden, "Lift the mute")
    expect(bo["#chat-state"]).to_be_empty(timeout=PROMPTLY)
    write(bo, "Sorry")
    expect(bo["#chat-lines"]).to_contain_text("Sorry")


def test_the_form_asks_only_what_the_ticked_actions_need_and_fits_a_phone(visitor):
    warden = visitor(moderator())
    warden.page.goto(page_of(reported("W" * 200, start_table(title="W" * 40), note="W" * 500)))
    for action, field in (("Suspend the player", "For how long?"), ("Rename", "New name")):
        expect(warden.page.get_by_label(field)).to_be_hidden()
        warden.page.get_by_label(action).check()
        expect(warden.page.get_by_label(field)).to_be_visible()
    assert warden.page.evaluate(FAULTS) == []
