"""`make screenshot`: the README's picture, taken from the real table."""

from pathlib import Path

from playwright.sync_api import expect

from games.engine import commands as c
from games.models import Seat
from games.rooms import waiting
from tests.browser.players import DESKTOP
from tests.positions import attack, discard
from tests.tables import Table, open_table

PICTURE = Path(__file__).parents[2] / "docs" / "table.png"
HANDS = ("H7 D8 E9 O10 SKULL", "H1 D2 B5 O12 E12", "D1 D7 E4 O1 B7", "B1 E7 H12 O3 B12")


def test_take_the_screenshot(visitor, clock):
    match = open_table(4, names=["Ada", "준서", "Inés", "Bo"])
    table = Table(match.id)
    waiting.boast(match.id, table.user(1), Seat.EarHair.THICKET)
    waiting.start(match.id, match.host)
    table.arrange(*HANDS, top="H3 STEAL_2 E2 D5 B11", turn_of=1)
    ada = visitor(table.user(0), size=DESKTOP, color_scheme="dark", reduced_motion="reduce")
    ada.sit_at(table)
    table.play(1, c.Draw(), discard("H3")).run_out_the_clock(clock)
    table.play(2, c.Draw(), attack("STEAL_2", 1)).play(3, c.Draw(), discard("B11"))
    expect(ada["#main [data-card=B11]"]).to_be_visible()
    ada.page.screenshot(path=PICTURE)
