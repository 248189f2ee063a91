from playwright.sync_api import expect

from frenetic.inputs.bounds import MAX_LENGTH
from tests.tables import open_table


def test_a_press_that_gets_an_error_page_says_why_and_keeps_what_was_typed(visitor):
    match = open_table(1, seat_count=2)
    ada = visitor(match.host).sit_at(match)
    too_long = "a" * (MAX_LENGTH + 1)
    ada["#invitee"].evaluate("(box, text) => box.value = text", too_long)  # past its maxlength
    ada.press("Invite")
    expect(ada[".failure"]).to_contain_text("That was too much to send")
    expect(ada[".failure"]).to_be_in_viewport(ratio=1)
    expect(ada["#invitee"]).to_have_value(too_long)
    ada.errors[:] = [error for error in ada.errors if "413" not in error]


def test_a_long_paste_in_the_code_box_is_answered_by_its_form(visitor, transactional_db):
    bo = visitor()
    bo.page.goto("/join/")
    bo["#typed-code"].focus()
    bo.page.keyboard.insert_text("a" * (MAX_LENGTH + 1))
    bo.press("Go")
    expect(bo["#code-problem"]).to_have_text("No open table, tournament or club has that code.")
