from playwright.sync_api import expect

from tests.clubs.founding import founded
from tests.seasons.ranks import finished, season_of
from tests.tables import user


def test_each_ready_text_is_copied_whole_by_its_own_button(visitor):
    club = founded("Bo")
    season = season_of(club)
    finished(club, 1, "Bo", "Ada", "Cy", "Di")
    bo = visitor(user("Bo"), permissions=["clipboard-read", "clipboard-write"])
    bo.page.goto(f"/clubs/{club.id}/share/")
    for number in range(2):
        bo[".ready .button"].nth(number).click()
        expect(bo[".ready .button"].nth(number)).to_have_text("Copied")
    expect(bo[".ready .button"].first).to_have_text("Copy")
    _, *places, link = bo.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert places == ["1. Bo · 87.5", "2. Ada · 62.5", "3. Cy · 37.5", "4. Di · 12.5"]
    assert link.endswith(season.get_absolute_url())
