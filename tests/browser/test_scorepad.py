"""The score pad on a phone, with the network cut."""

from playwright.sync_api import expect

from games.models import RealTable
from games.models.series import EVERY_TABLE
from games.tournaments import real_tables
from tests.browser.axe import axe_faults
from tests.tables import user
from tests.tournaments.evenings import started

KEPT = """async () => navigator.serviceWorker.controller
  && await caches.match("/scorepad/spare/", {ignoreVary: true})"""


def tap(phone, cards, winner=None):
    if winner is not None:
        phone[".person"].nth(winner).click()
    for card in cards.split():
        phone[f'#hands [data-face="{card}"]:visible'].click()


def cut(phone):
    """Playwright's switch does not reach the service worker's own requests."""
    phone.context.set_offline(True)
    phone.context.route("**/*", lambda route: route.abort())


def rejoin(phone):
    phone.context.unroute("**/*")
    phone.context.set_offline(False)


def test_a_pad_loses_nothing_to_a_cut_network_or_a_reload(visitor):
    night = started(4, real_table_count=EVERY_TABLE)
    phone = visitor(has_touch=True)
    page, scores = phone.page, phone[".person:visible .score b"]
    page.goto("/")
    page.get_by_role("link", name="Score pad").click()
    page.get_by_label("2", exact=True).first.check()
    page.get_by_label("Player 1").fill("<b>Ana</b>")
    page.get_by_label("Race for points").check()
    page.get_by_label("Points needed").fill("200")
    phone.press("Start")
    tap(phone, "H3 D4 E5 O6 POTION", winner=0)
    expect(scores).to_have_text(["75", "0"])
    while not page.evaluate(f"async () => !!await ({KEPT})()"):
        page.wait_for_timeout(50)

    cut(phone)
    tap(phone, "E1 E2 E3 E4 H5", winner=1)
    tap(phone, "H8 D9", winner=0)
    page.reload()
    expect(phone["#slots .card"]).to_have_count(2)
    assert axe_faults(page) == []
    tap(phone, "E10 O11 B12")
    expect(phone["#status"]).to_contain_text("Not added up yet: 2")
    expect(scores).to_have_text(["75", "0"])

    rejoin(phone)
    expect(phone["#status"]).to_contain_text("not an army")
    phone.press("Mend it")
    phone["#slots button"].last.click()
    tap(phone, "E5")
    phone.press("Save")
    expect(phone["#places td.score"]).to_have_text(["225", "15"])
    expect(phone["#status"]).to_contain_text("<b>Ana</b>")
    assert axe_faults(page) == []
    phone.press("New match, same people")
    expect(scores).to_have_text(["0", "0"])
    expect(phone["#earlier li"]).to_have_count(1)

    table, organiser = RealTable.objects.get(), visitor(user("Ada"))
    organiser.page.goto(f"/scorepad/{night.id}/{table.id}/")
    tap(organiser, "", winner=0)
    expect(organiser["#places"]).to_be_visible()
    cut(organiser)
    organiser.press("Undo")
    tap(organiser, "", winner=2)
    organiser.page.on("dialog", lambda question: question.accept())
    organiser.press("Send in the result")
    expect(organiser["#receipt"]).to_contain_text("Not sent yet")
    organiser.context.clear_cookies(name="frenetic_csrf")
    rejoin(organiser)
    expect(organiser["#receipt"]).to_have_text("The result has been sent in.")
    assert [seat.place for seat in real_tables.seats_of(table)] == [2, 2, 1, 2]
    for each in (phone, organiser):
        each.errors[:] = [error for error in each.errors if "net::ERR_" not in error]
