"""The organiser, a guest on a phone and the big screen, from the link to the podium."""

import re

import pytest
from playwright.sync_api import expect

from games.big_screen.audience import WINNER_SHOWN_FOR
from games.matches import announce
from games.matches.settlement import settle
from games.models import Tournament
from games.tournaments import entering, running
from tests.browser.players import DESKTOP
from tests.live_site import eventually
from tests.positions import JUNK, NEARLY
from tests.tables import user
from tests.tournaments.evenings import SPARE, in_play, names_at, player, win

NOTE_WAKE_LOCK = "navigator.wakeLock.request = async (kind) => ((window.awake = kind), null)"


@pytest.mark.extra
def test_a_club_night(visitor, clock):
    ada = visitor(user("Ada"), size=DESKTOP)
    ada.page.goto("/")
    ada.press("Together", "link")
    ada.press("New tournament", "link")
    ada.page.get_by_label("Title").fill("Friday club")
    ada["#rounds-fold summary"].click(), ada["#match-fold summary"].click()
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
    expect(tv["#people li"]).to_have_count(8)
    pip.press("Hello!")
    expect(ada["#chat-lines"]).to_contain_text("Hello!")
    expect(ada["#players"]).to_contain_text("8 of 8")
    assert tv.page.evaluate("window.awake") == pip.page.evaluate("window.awake") == "screen"
    ada.press("Start the round now")

    for stage in ("Round 1 of 1", "The final"):
        expect(pip["#table[data-live]"]).to_be_visible()
        expect(tv["header"]).to_contain_text(stage)
        expect(tv[".seat"]).to_have_count(4)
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

    expect(tv["#result"]).to_contain_text("Pip wins the match!")
    clock.now += WINNER_SHOWN_FOR
    announce.tournament_changed(night.id)
    for screen in (tv, ada, pip):
        expect(screen["#podium li.rank-1"]).to_be_visible()
        expect(screen["#podium li.rank-1"]).to_contain_text("Pip")
    expect(ada["#address"]).to_have_value(re.compile(night.get_absolute_url()))
    assert tv[":is(button, a):visible"].count() == 0
