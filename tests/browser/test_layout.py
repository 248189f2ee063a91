"""Everything needed to play fits, at every size, with the longest names."""

import re
from itertools import islice
from pathlib import Path

import pytest
from playwright.sync_api import expect

from accounts.models import Friendship
from accounts.names import MAX_LENGTH
from games.engine import STANDARD_DECK
from games.engine import commands as c
from games.engine.cards import without
from games.models import Match
from games.models.chat import MAX_CHAT_LENGTH
from games.models.table_options import MAX_TITLE_LENGTH
from games.people import chat, online
from games.rooms import invitations, waiting
from tests.browser.players import DESKTOP, LANDSCAPE, NARROW_PHONE, PHONE, SMALL_PHONE
from tests.positions import JUNK, NEARLY, attack, cards, discard
from tests.tables import open_table, table_with, user

SIZES = (NARROW_PHONE, SMALL_PHONE, PHONE, DESKTOP, LANDSCAPE)
LANGUAGES = [pytest.param("en", marks=pytest.mark.extra), "ko", "es"]  # Spanish is the wider.
WIDEST = {"en": "W", "es": "W", "ko": "뷁"}
HANDS = (NEARLY, *JUNK, "H3 D4 E8 O9 B3", "H4 D5 E9 O10 B4", "H5 D8 E10 O2 B5", "H6 D9 E2 O3 B8")
HARD_TO_HINT = (
    "O1 D4 E6 B9 H11",
    "H1 D5 E12 SKULL STEAL_1",
    "H2 D3 E4 H11 SKULL",
    "H4 E4 E8 O12 STEAL_3",
)

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
PIECES = ".bar > *, .seat, .deck, .offer, .hint, .coach, .clock, .words, .slot, .action, .chronicle"
UNDER_FINGERS = """() => ["side", "main", "hand-0", "hand-4", "deck", "offer"]
  .map((id) => JSON.stringify(document.getElementById(id).getBoundingClientRect()))"""


def longest_names(language):
    return [WIDEST[language] * (MAX_LENGTH - 1) + str(n) for n in range(8)]


def faults_at_each_size(player, pieces=PIECES):
    """As text, one fault a line."""
    faults = []
    for width, height in SIZES:
        player.page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}x{height}: {fault}" for fault in player.page.evaluate(FAULTS, pieces)]
    return "\n".join(faults)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seats", [2, 4, 8])
def test_the_table_fits(visitor, clock, seats, language):
    options = {"names": longest_names(language), "victory": "lowest_score"}
    table = table_with(*HANDS[:seats], top="B9 SWAP_CARD B6", turn_of=seats - 1, **options)
    me = visitor(table.user(0), locale=language, reduced_motion="reduce").sit_at(table)
    expect(me["html"]).to_have_attribute("lang", language)
    places = set()

    def check():
        assert faults_at_each_size(me.sees(table)) == ""
        places.add(tuple(me.page.evaluate(UNDER_FINGERS)))

    check()
    table.play(seats - 1, c.Draw(), discard("B9"))
    check()
    table.run_out_the_clock(clock)
    check()
    table.play(0, c.Draw())
    check()
    me.pick("SWAP_CARD")
    assert faults_at_each_size(me, "dialog[open] :is(button, label)") == ""
    me.page.keyboard.press("Escape")
    table.play(0, discard("SWAP_CARD")).run_out_the_clock(clock).play(1, c.Draw(), discard("B6"))
    check()
    clock.advance(400)
    table.play(0, c.Claim())
    if table.state.window_open:
        table.run_out_the_clock(clock)
    check()
    assert len(places) == 1, "something moved under a finger"

    table.play(0, c.Declare())
    assert faults_at_each_size(me.sees(table), f"{PIECES}, .result") == ""


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_ways_out_of_a_finished_match_fit_a_small_desktop(visitor, language):
    table = table_with(NEARLY, JUNK[0], top="B6", victory_figure=1)
    me = visitor(table.user(0), size=(1000, 750), locale=language).sit_at(table)
    me.sees(table.play(0, c.Draw(), c.Declare()))
    expect(me[".exits .action"]).to_have_count(2)
    assert me.page.evaluate(FAULTS, ".action") == []


@pytest.mark.parametrize("hand", HARD_TO_HINT)
@pytest.mark.parametrize("seats", [4, 8])
def test_the_longest_hints_fit_and_can_be_read(visitor, seats, hand):
    rest = iter(without(STANDARD_DECK.cards, *cards(hand)))
    table = table_with(
        hand, *(" ".join(islice(rest, 5)) for _ in range(seats - 1)), claims="sealed"
    )
    me = visitor(table.user(0), locale="es", reduced_motion="reduce").sit_at(table)
    assert faults_at_each_size(me, f"{PIECES}, .my-orders") == ""
    me.page.set_viewport_size({"width": 320, "height": 568})
    for card in me["#hint .card"].all():
        assert card.bounding_box()["width"] >= 29.5
    assert me["#hint .card"].count() >= 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_name_is_squeezed_out_at_320_px(visitor, language):
    options = {"names": longest_names(language), "victory": "lowest_score", "victory_figure": 1}
    table = table_with(*HANDS, top="STEAL_1", **options).play(0, c.Draw())
    me = visitor(table.user(0), size=NARROW_PHONE, locale=language, reduced_motion="reduce")

    def narrowest(selector):
        return min(name.bounding_box()["width"] for name in me[f"{selector} bdi"].all())

    me.sit_at(table).pick("STEAL_1")
    assert narrowest(".seat") > 60 < narrowest("dialog[open]")
    table.play(0, attack("STEAL_1", 1)).arrange(*HANDS, top="B6").play(0, c.Draw(), c.Declare())
    expect(me.sit_at(table)["#awards li"].first).to_be_visible()
    assert min(cell.bounding_box()["width"] for cell in me["#result tbody th"].all()) > 60
    assert me[".result"].evaluate("result => result.scrollWidth <= result.clientWidth")


@pytest.mark.parametrize("seats", [3, 5, 6, 7])
def test_rivals_sit_clockwise(visitor, seats):
    table = table_with(*HANDS[:seats])
    me = visitor(table.user(1), reduced_motion="reduce").sit_at(table)
    bearings = me.page.evaluate("""() => {
      const centre = (each) => {
        const {x, y, width, height} = each.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      };
      const [x0, y0] = centre(document.querySelector(".felt"));
      return [...document.querySelectorAll(".seat")].map(centre)
        .map(([x, y]) => (Math.round(Math.atan2(x0 - x, y - y0) * 180 / Math.PI) + 360) % 360);
    }""")
    from_me = bearings[1:] + bearings[:1]
    assert from_me == sorted(set(from_me))
    assert faults_at_each_size(me) == ""


@pytest.mark.parametrize("language", ["ko", "es"])
def test_the_other_pages_fit(visitor, language):
    names = longest_names(language)
    room = open_table(6, 1, names=names, seat_count=8, title=WIDEST[language] * MAX_TITLE_LENGTH)
    chat.say(room, user(names[1]), WIDEST[language] * MAX_CHAT_LENGTH)
    waiting.mark_ready(room.id, user(names[1]), True)
    other = open_table(1, names=names[7:], seat_count=2)
    invitations.invite(other.id, user(names[7]), names[0])
    Friendship.objects.create(asker=user(names[0]), asked=user(names[7]), accepted=True)
    online.mark(user(names[7]))
    table = table_with(NEARLY, JUNK[1], top="B6", names=names, victory_figure=1)
    me = visitor(user(names[0]), locale=language, reduced_motion="reduce").sit_at(table)
    table.play(0, c.Draw(), c.Declare())
    chat.say(table.match, user(names[1]), WIDEST[language] * MAX_CHAT_LENGTH)
    expect(me["#accept"]).to_be_visible()
    assert faults_at_each_size(me.sees(table), f"{PIECES}, .result") == ""
    Match.objects.filter(id=other.id).update(origin="rematch")  # which has longer words
    assert faults_at_each_size(me.sit_at(table), f"{PIECES}, .result") == ""
    pages = [
        "/",
        "/?size=many",
        "/rules/",
        "/tables/new/",
        f"/tables/{room.id}/",
        f"/tables/{room.id}/options/",
        "/matches/",
        f"/matches/{table.id}/",
        "/learn/",
    ]
    for path in pages:
        me.page.goto(path)
        assert (path, faults_at_each_size(me, None)) == (path, "")
    me["#to-guided"].click()
    assert faults_at_each_size(me.connected()) == ""


def test_people_at_one_table_each_see_their_own_language(visitor):
    table = table_with(*JUNK, top="B6")
    bo = visitor(table.user(1), locale="ko").sit_at(table)
    cy = visitor(table.user(2), locale="ko").sit_at(table)
    cy["[data-opens=menu]"].click()
    cy.press("Español")
    expect(cy["html"]).to_have_attribute("lang", "es")
    cy.connected()
    table.play(0, c.Draw(), discard("B6"))
    expect(bo["#log li"].first).to_contain_text("야만인 6")
    expect(cy["#log li"].first).to_contain_text("Bárbaro 6")
    bo["#main"].click()  # too soon, on the stopped clock
    expect(bo["#notice"]).to_have_text(re.compile("^[^A-Za-z]*[가-힣][^A-Za-z]*$"))
