"""From the QR code on a club's poster to a seat, and on to the season's table on the big screen."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from games.big_screen.audience import NIGHT_SHOWN_FOR, WINNER_SHOWN_FOR
from games.matches import announce
from games.models import Tournament
from games.rooms.screen.links import qr_code
from games.tournaments import organising, running
from tests.clubs.founding import founded
from tests.clubs.nights import planned
from tests.live_site import eventually
from tests.seasons.ranks import season_of
from tests.tables import user
from tests.tournaments.evenings import in_play, win


def test_from_the_poster_to_the_seasons_table(visitor, clock):
    regulars = ("Bo", "Cy", "Dee")
    club = founded(*regulars)
    season_of(club)
    night = planned(club, *regulars, starts_at=clock.now + timedelta(minutes=10))
    wall = visitor(user("Ada"), size=(1920, 1080))
    wall.page.goto(club.get_absolute_url())
    link = wall["#address"].input_value()
    wall.press("Poster", "link")
    # No camera is at hand, so the drawing is checked square by square against that of the link.
    drawn = wall["#qr path"].evaluate_all("paths => paths.map(path => path.getAttribute('d'))")
    assert drawn == re.findall(r' d="([^"]+)"', qr_code(link)) != []
    wall.page.goto(user("Ada").big_screens.create(tournament=night).get_absolute_url())

    abe = visitor(has_touch=True)
    abe.page.goto(link)
    abe.page.get_by_label("Name").fill("Abe")
    abe.press("Join and check in")
    expect(abe.connected()["#checked-in"]).to_be_visible()
    organising.start_round(night.id, 1), running.run(night.id)
    expect(abe["#table[data-live] #hand .card"].first).to_be_visible()

    win(*in_play(night))  # The first name in the alphabet wins.
    eventually(lambda: Tournament.objects.get().is_over)
    clock.now += WINNER_SHOWN_FOR + NIGHT_SHOWN_FOR
    announce.tournament_changed(night.id)
    expect(wall["#people.season li"]).to_have_count(4)
    expect(wall["#people.season li"].first).to_contain_text("Abe")
