from playwright.sync_api import expect

from tests.accounts.authenticator import code_from
from tests.tables import PASSWORD, user


def test_a_phone_that_reloads_after_its_detour_to_the_app_can_still_turn_it_on(visitor):
    gus = visitor(user("Gus", is_staff=True))
    gus.page.goto("/accounts/two-factor/")
    gus.press("Turn it on", "link")
    gus.page.get_by_label("Your password").fill(PASSWORD)
    gus.page.keyboard.press("Enter")
    key = gus["#key"].inner_text()

    gus.page.reload()
    gus.page.get_by_label("Code").fill(code_from(key))
    gus.press("Turn it on")
    expect(gus["h1"]).to_have_text("Recovery codes")
    gus.page.go_back()
    expect(gus["h1"]).to_have_text("Recovery codes")
    assert gus.page.goto("/admin/").url.endswith("/admin/")
