"""A real table, from the TV's seating to a result sent in from a phone."""

from playwright.sync_api import expect

from games.tournaments import by_name, in_person, organising, running, stopping
from tests.big_screen.links import link_to
from tests.tournaments.evenings import announced, player


def test_the_tv_seats_a_table_and_stops_its_clock_and_a_phone_sends_its_result(visitor):
    night = announced(1)
    by_name.add(night.id, ["Ana", "Bo", "민수"]), in_person.vouch(night.id)
    organising.start_round(night.id, 1), running.run(night.id)
    stopping.stop(night.id)  # which puts the round's end back by half an hour
    tv, phone = visitor(size=(1280, 720)), visitor(player(0))
    tv.page.goto(link_to(night).get_absolute_url())
    expect(tv[".board bdi"]).to_have_count(4)
    stands_at = tv["#round-clock"].inner_text()
    assert stands_at[:3] in ("14:", "15:")

    phone.page.goto(night.get_absolute_url())
    phone["#my-result"].click()
    for place, name in enumerate(("민수", "Player 0", "Ana", "Bo"), 1):
        phone.page.get_by_role("group", name=name).get_by_label(str(place)).check()
    assert tv["#round-clock"].inner_text() == stands_at
    phone["#send-order"].click()
    expect(phone["#my-rounds"]).to_contain_text("entered by hand")
    expect(tv["#people li"].first).to_have_text("1민수 ✎100*")
