from playwright.sync_api import expect

from tests.browser.players import SMALL_PHONE
from tests.browser.test_people import audit
from tests.tables import PASSWORD, user


def test_a_token_is_made_copied_and_revoked_with_axe_looking_on(visitor):
    ada = visitor(user("Ada"), size=SMALL_PHONE, permissions=["clipboard-read", "clipboard-write"])
    ada.page.goto("/accounts/tokens/")
    expect(ada[".warning"]).to_be_hidden()
    ada.page.get_by_label("What is it for?").fill("W" * 40)
    ada.page.get_by_label("Read and play").check()
    expect(ada[".warning"]).to_contain_text("This cannot be undone")
    audit(ada)
    ada.page.get_by_label("Make this a bot account").check()
    ada.page.get_by_label("Your password").fill(PASSWORD)
    ada.press("Make a token")

    ada.press("Copy")
    expect(ada["#copy"]).to_have_text("Copied")
    audit(ada)
    bearer = {"Authorization": "Bearer " + ada.page.evaluate("navigator.clipboard.readText()")}
    assert ada.page.request.get("/api/v1/me", headers=bearer).json()["is_program"]

    ada.press("Back to my tokens", "link")
    audit(ada)
    ada.press("Revoke")
    expect(ada["main"]).to_contain_text("That token no longer works.")
    assert ada.page.request.get("/api/v1/me", headers=bearer).status == 401
