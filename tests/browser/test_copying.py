"""Every button that copies either does so or says that it did not."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import SMALL_PHONE
from tests.browser.test_people import audit
from tests.positions import JUNK
from tests.tables import PASSWORD, open_table, table_with, user

CLIPBOARD = ["clipboard-read", "clipboard-write"]
REJECT = "() => Promise.reject(new DOMException('', '{}'))".format
REFUSES = f"navigator.clipboard.writeText = {REJECT('NotAllowedError')};"
PLAIN_HTTP = """
  window.realClipboard = navigator.clipboard;
  Object.defineProperty(navigator, "clipboard", {value: undefined});
"""
NO_OLD_WAY = "document.execCommand = () => false;"
PASTED = "(window.realClipboard ?? navigator.clipboard).readText()"
SELECTED = (
    "(field => field.value.slice(field.selectionStart, field.selectionEnd))(document.activeElement)"
)


def in_a_room(ada):
    ada.sit_at(open_table(1, seat_count=2))["#share"].click()
    return ada["#address"].input_value(), ada["#share"]


def in_a_replay(ada):
    ada.page.goto(f"/matches/{table_with(*JUNK).id}/replay/?move=1")
    ada.press("Link to this move")
    return ada.page.url, ada["#notice"]


def with_a_new_token(ada):
    ada.page.goto("/accounts/tokens/")
    ada.page.get_by_label("What is it for?").fill("Counting")
    ada.page.get_by_label("Your password").fill(PASSWORD)
    ada.press("Make a token")
    ada.press("Copy")
    return ada["#secret"].input_value(), ada["#copy"]


PLACES = (in_a_room, in_a_replay, with_a_new_token)


@pytest.fixture
def ada_whose_browser(visitor):
    def arrive(script, **options):
        ada = visitor(user("Ada"), size=SMALL_PHONE, permissions=CLIPBOARD, **options)
        ada.context.add_init_script(script)
        return ada

    return arrive


@pytest.mark.parametrize("copy", PLACES)
@pytest.mark.parametrize("clipboard", [REFUSES, PLAIN_HTTP], ids=["refuses", "missing"])
def test_without_the_clipboard_api_it_is_copied_the_old_way(ada_whose_browser, clipboard, copy):
    ada = ada_whose_browser(clipboard)
    text, answer = copy(ada)
    expect(answer).to_contain_text("copied", ignore_case=True)
    assert ada.page.evaluate(PASTED) == text
    expect(ada["#by-hand"]).to_be_hidden()


@pytest.mark.parametrize("copy", PLACES)
def test_what_cannot_be_copied_is_said_so_and_left_selected(ada_whose_browser, copy):
    ada = ada_whose_browser(REFUSES + NO_OLD_WAY)
    text, answer = copy(ada)
    expect(ada.page.get_by_text("This browser did not allow copying.")).to_be_visible()
    assert ada.page.evaluate(SELECTED) == text
    assert "copied" not in answer.inner_text().lower()
    audit(ada)
    ada["#by-hand button"].click()
    expect(ada["#by-hand"]).to_be_hidden()


@pytest.mark.parametrize("copy", [in_a_room, in_a_replay])
def test_a_link_that_may_not_be_shared_is_copied(ada_whose_browser, copy):
    ada = ada_whose_browser(f"navigator.share = {REJECT('NotAllowedError')}", has_touch=True)
    text, answer = copy(ada)
    expect(answer).to_contain_text("copied", ignore_case=True)
    assert ada.page.evaluate(PASTED) == text


def test_a_share_that_the_player_cancels_copies_nothing(ada_whose_browser):
    script = f"navigator.share = {REJECT('AbortError')};" + REFUSES + NO_OLD_WAY
    ada = ada_whose_browser(script, has_touch=True)
    _, button = in_a_room(ada)
    expect(button).to_have_text("Share")
    expect(ada["#by-hand"]).to_be_hidden()
