"""The organiser, a guest on a phone and the big screen, from the link to the podium."""

import re

from playwright.sync_api import expect

from games.matches.settlement import settle
from games.models import Tournament
from games.tournaments import entering, organising, running
from tests.browser.players import DESKTOP
from tests.live_site import eventually
from tests.positions import JUNK, NEARLY
from tests.tables import user
from tests.tournaments.evenings import SPARE, announced, in_play, names_at, player, win

NOTE_WAKE_LOCK = "navigator.wakeLock.request = async (kind) => (window.awake = kind)"


def test_a_club_night(visitor, clock):
    ada = visitor(user("Ada"), size=DESKTOP)
    ada.page.goto("/")
    ada.press("New tournament", "link")
    ada.page.get_by_label("Title").fill("Friday club")
    ada["[name=round_count][value='1']"].check()
    ada["[name=preset][value=single]"].check()
    expect(ada["#duration"]).to_have_text("About 6 minutes")
    ada.press("Create")
    link, night = ada.connected()["#address"].input_value(), Tournament.objects.get()
    ada.press("Big screen", "link")
    ada.press("Make a link")
    tv = visitor(size=(1920, 1080))
    tv.page.add_init_script(NOTE_WAKE_LOCK)
    tv.page.goto(ada["#address"].input_value())
    ada.press("Go back", "link")
    expect(tv["#qr"]).to_be_in_viewport(ratio=1)

    pip = visitor(has_touch=True)
    pip.page.clock.install()
    pip.page.add_init_script(NOTE_WAKE_LOCK)
    pip.page.goto(link)
    pip.page.get_by_label("Name").fill("Pip")
    pip.press("Enter the tournament")
    expect(pip.connected()["#checked-in"]).to_be_visible()
    for number in range(7):
        entering.enter(night.id, player(number))
    expect(tv[".entrants li"]).to_have_count(8)
    pip.press("Hello!")
    expect(ada["#chat-lines"]).to_contain_text("Hello!")
    expect(ada["#players"]).to_contain_text("8 of 8")
    expect(pip["[data-table-ahead]"]).to_be_attached()
    assert tv.page.evaluate("window.awake") == pip.page.evaluate("window.awake") == "screen"
    ada.press("Start the round now")

    for stage in ("Round 1 of 1", "The final"):
        expect(pip["#table[data-live]"]).to_be_visible()
        expect(tv["header"]).to_contain_text(stage)
        expect(tv[".sitters li"]).to_have_count(4)
        expect(ada["#stage"]).to_have_text(stage)
        for table in in_play(night):
            if "Pip" in names_at(table):
                seat, hands = names_at(table).index("Pip"), [*JUNK[1:], SPARE]
                hands.insert(seat, NEARLY)
                pip.sit_at(table.arrange(*hands, top="B6", turn_of=seat))
                pip.act("draw"), pip.act("declare")
                expect(pip[".to-tournament"]).to_be_visible()
                settle(table.id)
            else:
                win(table)
        pip.page.clock.fast_forward(8000)
        expect(pip["#tournament[data-live] #my-rounds"]).to_contain_text("Place 1 of 4")
        if stage != "The final":
            expect(pip["#now time"]).to_have_text(re.compile(r"in \d+ seconds"))
            eventually(lambda: Tournament.objects.get().due_at > clock.now)
            clock.advance(seconds=30)
            running.run(night.id)

    for screen in (tv, ada, pip):
        expect(screen["#podium li.rank-1"]).to_contain_text("Pip")
    expect(ada["#address"]).to_have_value(re.compile(night.get_absolute_url()))
    assert tv["button, a"].count() == 0


def be_dealt_in(requests_served, open_page, finds):
    night = announced(5, options={"seat_count": 3})
    open_page(night.get_absolute_url())
    finds("[data-table-ahead]")
    requests_served.clear()
    organising.start_round(night.id, 1)
    running.run(night.id)
    table = next(each for each in in_play(night) if "Player 0" in names_at(each))
    finds(f"#table[data-live] .felt.seats-{len(names_at(table))} .seat.mine")
    finds(f"#chat form[action='/tables/{table.id}/chat/']")
    finds("#rivals .others")
    return table


def test_a_deal_asks_the_server_for_no_page_or_file(visitor, requests_served):
    pip = visitor(player(0))
    table = be_dealt_in(
        requests_served, pip.page.goto, lambda found: expect(pip[found].first).to_be_attached()
    )
    assert requests_served == [f"/ws/tables/{table.id}/"]
    assert pip.page.url.endswith(f"/tables/{table.id}/")
    assert "undealt" not in pip["main"].inner_html()
    pip.page.get_by_role("button", name="Chat").click()
    pip.press("Hello!")
    expect(pip["#chat-lines"]).to_contain_text("Hello!")
    expect(pip["#hand .card"]).to_have_count(5)


def test_other_browsers_are_dealt_in_cache_or_no_cache(engine, engine_visitor, requests_served):
    pip = engine_visitor(player(0))
    table = be_dealt_in(requests_served, pip.go, pip.finds)
    if engine == "firefox":  # a driven WebKit browses privately, and keeps nothing
        assert requests_served == [f"/ws/tables/{table.id}/"]


def test_an_undealt_table_that_names_no_match_leads_back(visitor):
    night, pip = announced(4), visitor(player(0))
    pip.page.goto(f"{night.get_absolute_url()}table/")
    expect(pip["#tournament[data-live]"]).to_be_visible()
