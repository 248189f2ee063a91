import pytest
from django.contrib.messages import get_messages
from django.test import Client

from games.engine import commands as c
from games.matches.refusals import RoomRefusal
from games.models import Match
from games.people import blocking, chat
from games.rooms import attendance, one_press
from games.wording.refusals import reason
from tests.pages.reading import won_table
from tests.tables import Table, open_table, start_table, user

ACTIONS = ["join", "leave", "boast", "bots", "bots/2/remove", "start"]


def act(client, match, action, **data):
    """Where it leads, and the refusal if there is one."""
    response = client.post(f"/tables/{match.id}/{action}/", {"ear_hair": 1} | data)
    said = [str(message) for message in get_messages(response.wsgi_request)]
    client.cookies.pop("messages", None)
    return response.url, next((code for code in RoomRefusal if reason(code) in said), None)


def names(match):
    return Match.objects.get(pk=match.id).names


def test_joining_twice_takes_one_seat_and_leaving_frees_it(browser_of):
    match, bo = open_table(1, seat_count=3), browser_of("Bo")
    assert act(bo, match, "join") == act(bo, match, "join") == (f"/tables/{match.id}/", None)
    assert names(match) == ["Ada", "Bo"]
    assert act(bo, match, "leave") == ("/lobby/", None) and names(match) == ["Ada"]


def test_a_refused_join_says_why_in_the_lobby(browser_of):
    cy = browser_of("Cy")
    assert act(cy, open_table(), "join") == ("/lobby/", "table_full")
    assert act(cy, start_table(), "join") == ("/lobby/", "table_started")
    page = cy.post("/tables/nowhere/join/", follow=True)
    assert reason(RoomRefusal.TABLE_GONE) in page.text


def test_the_host_adds_and_removes_bots_but_not_people(ada):
    match = open_table(2, seat_count=3)
    assert act(ada, match, "bots")[1] is None and len(names(match)) == 3
    assert act(ada, match, "bots")[1] == "table_full"
    act(ada, match, "bots/1/remove"), act(ada, match, "bots/2/remove")
    assert names(match) == ["Ada", "Bo"]


@pytest.mark.parametrize("action", ["bots", "bots/2/remove", "start"])
def test_only_the_host_manages_the_table(browser_of, action):
    match = open_table(2, 1, seat_count=4)
    assert act(browser_of("Bo"), match, action)[1] == "not_host"
    assert len(names(match)) == 3 and Match.objects.get().status == "waiting"


def test_starting_takes_two_and_a_second_press_is_harmless(ada):
    match = open_table(1, seat_count=4)
    assert act(ada, match, "start")[1] == "too_few_players"
    act(ada, match, "bots")
    assert act(ada, match, "start") == act(ada, match, "start") == (f"/tables/{match.id}/", None)
    assert match.events.filter(type="dealt").count() == 1
    assert 'id="frame"' in ada.get(f"/tables/{match.id}/").text


def test_a_boast_is_stored_and_a_bad_one_refused(ada):
    match = open_table()
    act(ada, match, "boast", ear_hair=3)
    assert ada.post(f"/tables/{match.id}/boast/", {"ear_hair": 4}).status_code == 400
    assert [seat.ear_hair for seat in match.seats.all()] == [3, 0]


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_needs_a_post_with_its_csrf_token(ada, action):
    path = f"/tables/{open_table().id}/{action}/"
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(user("Ada"))
    assert ada.get(path).url == path.removesuffix(f"{action}/")
    assert strict.post(path).status_code == 403


@pytest.mark.parametrize("action", ACTIONS)
def test_an_outsider_cannot_tell_a_private_table_from_none(browser_of, action):
    cy = browser_of("Cy")

    def outcome(match_id):
        response = cy.post(f"/tables/{match_id}/{action}/", {"ear_hair": 1})
        cy.cookies.pop("messages", None)
        return response.status_code, list(map(str, get_messages(response.wsgi_request)))

    match = open_table(2, 1, seat_count=4, visibility=Match.Visibility.PRIVATE)
    assert outcome(match.id) == outcome("nowhere")
    assert len(names(match)) == 3


def test_no_spectators_outlasts_the_match(ada, browser_of):
    match = won_table(spectators=False).match
    chat.say(match, user("Ada"), "my number is 555")
    paths = [f"/tables/{match.id}/", f"/matches/{match.id}/", f"/matches/{match.id}/deals/1/"]
    assert {browser_of("Cy").get(path).status_code for path in paths} == {404}
    assert "my number is 555" in ada.get(paths[0]).text


def test_whoever_pressed_play_now_first_has_no_powers_over_the_rest(ada):
    match = one_press.play_now(user("Ada"))
    one_press.play_now(user("Bo"))
    for action in (f"players/{user('Bo').pk}/kick", "options", "bots", "spectators"):
        assert act(ada, match, action, preset="classic", seats=2)[1] == "not_host"
    assert names(match) == ["Ada", "Bo"] and Match.objects.get().terms == match.terms


def test_a_blocker_who_is_shown_out_is_told_why(browser_of):
    match = open_table(3)
    blocking.block(user("Cy"), user("Bo"))
    attendance.attend(match.id, user("Ada"))
    assert (
        "whom you have blocked"
        in browser_of("Cy").get(f"/tables/{match.id}/gone/", follow=True).text
    )


def test_a_bot_account_is_marked_in_the_room_and_at_the_table(ada):
    user("Cog", is_program=True)
    for table in (open_table, start_table):
        match = table(names=("Ada", "Cog"), allows_programs=True)
        assert '<span class="tag">bot</span>' in ada.get(f"/tables/{match.id}/").text


def test_a_rated_room_shows_ratings_and_warns_of_a_bot(ada):
    match = open_table(rated=True, seat_count=3)
    page = ada.get(f"/tables/{match.id}/").text
    assert page.count("1500?") == 2 and "will be casual" not in page
    act(ada, match, "bots")
    assert "will be casual" in ada.get(f"/tables/{match.id}/").text


def test_the_host_picks_each_bots_level_and_it_plays_at_that_level(ada):
    match = open_table(1, 2, seat_count=4)
    assert ada.post(f"/tables/{match.id}/bots/2/level/", {"level": 4}).status_code == 400
    for position in (0, 2):  # the first is a person's
        act(ada, match, f"bots/{position}/level", level=3)
    act(ada, match, "bots"), act(ada, match, "start")
    assert names(match) == ["Ada", "Grub", "Vex", "Nightshade"]
    assert Table(match.id).referee.timing.levels == {1: 2, 2: 3, 3: 3}


def test_one_press_plays_easier_bots_and_a_rematch_keeps_them(ada):
    ada.post("/play/bots/", {"level": 1})
    table = Table(Match.objects.get().id).play(0, c.Resign())
    ada.post(f"/tables/{table.id}/rematch/")
    assert Table(table.match.rematch.id).referee.timing.levels == {1: 1, 2: 1, 3: 1}
