from playwright.sync_api import expect

from tests.browser.players import SMALL_PHONE
from tests.tables import PASSWORD, open_table


def test_a_tables_address_survives_signing_up_and_a_taken_name(visitor):
    match = open_table(1, seat_count=2)
    bo = visitor()
    bo.page.goto(f"/tables/{match.id}/")
    bo.press("Sign up", "link")
    bo.page.get_by_label("Password", exact=True).fill(PASSWORD)
    for name in (" ADA ", "Bo"):
        bo.page.get_by_label("Name").fill(name)
        bo.press("Sign up")
    bo.connected().press("Join")
    bo.connected().press("Ready")
    expect(bo["#buttons"]).to_contain_text("Waiting for the host")


def test_filling_a_table_with_bots_needs_no_scrolling_and_leaves_no_history(visitor):
    match = open_table(1, seat_count=8)
    ada = visitor(match.host, size=SMALL_PHONE).sit_at(match)
    pages = ada.page.evaluate("history.length")
    for bots in range(1, 8):
        expect(ada["#add-bot"]).to_be_in_viewport(ratio=1)
        ada.press("Add a bot")
        expect(ada["#room .vacant"]).to_have_count(7 - bots)
    ada.press("Start")
    expect(ada["#table[data-live]"]).to_be_visible()
    assert ada.page.evaluate("history.length") == pages
