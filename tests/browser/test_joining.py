from playwright.sync_api import expect

from tests.browser.players import SMALL_PHONE
from tests.tables import PASSWORD, open_table, user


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


def test_a_table_over_days_is_opened_left_and_started_by_whoever_fills_it(visitor):
    ada = visitor(user("Ada"))
    ada.page.goto("/tables/new/")
    expect(ada.page.get_by_label("Allow holidays")).to_be_hidden()
    for choice in ("Over days", "3 days", "2"):
        ada.page.get_by_role("radio", name=choice, exact=True).check()
    expect(ada["#duration"]).to_have_text("About 2 weeks")
    ada["[name=days_preset][value=custom]"].check()
    expect(ada.page.get_by_label("Wins needed")).to_be_visible()
    expect(ada.page.get_by_role("group", name="Claims")).to_be_hidden()
    ada.press("Open the table")
    expect(ada.connected()["#heading"]).to_contain_text("3 days a turn")
    ada.page.close()

    bo = visitor(user("Bo"))
    bo.page.goto("/")
    bo.connected().press("Join")
    expect(bo["#table[data-live]"]).to_be_visible()


def test_the_link_on_show_changes_with_a_kick(visitor):
    match = open_table(2, seat_count=4, visibility="private")
    ada = visitor(match.host, permissions=["clipboard-read", "clipboard-write"]).sit_at(match)
    ada.press("Copy")
    expect(ada["#share"]).to_have_text("Copied")
    ada.page.on("dialog", lambda dialog: dialog.accept())
    ada.press("Kick")
    expect(ada["#share"]).to_have_text("Copy")
    match.refresh_from_db()
    assert ada["#address"].input_value().endswith(f"/join/{match.code}/")
