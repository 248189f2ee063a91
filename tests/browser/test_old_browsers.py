"""An old browser is played by one that runs no script, and finds one CSS feature misspelt."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import SMALL_PHONE
from tests.browser.test_people import audit
from tests.positions import JUNK
from tests.tables import table_with, user

FEATURES = (":has(", "color-mix(", "width >=")


def lacking(player, feature):
    def misspell(route):
        styles = route.fetch().text().replace(feature, feature[:2] + "x" + feature[2:])
        route.fulfill(body=styles, content_type="text/css")

    player.context.route("**/*.css", misspell)
    return player


@pytest.mark.parametrize("feature", FEATURES)
def test_it_is_told_on_every_page_and_can_dismiss_the_notice(visitor, feature):
    table = table_with(*JUNK)
    ada = lacking(visitor(table.user(0), size=SMALL_PHONE, java_script_enabled=False), feature)
    for path in ("/", "/rules/", f"/matches/{table.id}/replay/", f"/tables/{table.id}/"):
        ada.page.goto(path)
        expect(ada["#outdated"]).to_be_in_viewport(ratio=1)
        expect(ada["#outdated"]).to_contain_text("Safari 16.4")
        ada["#outdated label"].click()  # which fails if anything covers it
        expect(ada["#outdated"]).to_be_hidden()


def test_the_notice_works_by_keyboard(visitor):
    stranger = lacking(visitor(), FEATURES[0])
    stranger.page.goto("/rules/")
    audit(stranger)
    stranger.page.keyboard.press("Tab")
    stranger.page.keyboard.press("Space")
    expect(stranger["#outdated"]).to_be_hidden()


def test_a_new_browser_is_told_nothing(visitor):
    ada = visitor(user("Ada"))
    ada.page.goto("/")
    expect(ada[".if-outdated"]).to_have_css("display", "none")
