"""Logging in on a guest's browser."""

from copy import deepcopy

import pytest
from django.test import Client

from accounts import guest_keys
from accounts.models import Block, Friendship, User
from accounts.resets import reset_link
from games import tasks
from games.engine import commands as c
from games.guests import moving
from games.matches.settlement import settle
from games.models import Action, AuditEntry, Report
from games.moderation import audit, reports
from games.people import blocking, chat
from games.rooms import invitations, one_press, waiting
from games.solo import daily, rush
from games.tournaments import entering, organising, removing, running
from tests.accounts.authenticator import turn_on
from tests.accounts.steps import choose_password, device_of, log_in, who
from tests.guests.steps import answer, log_out, press_play, seated_guest, socket_user, whose
from tests.moderation.cases import moderator, page_of
from tests.solo.alone import set_puzzles, solve
from tests.tables import PASSWORD, Table, open_table, sanction, user
from tests.tournaments.evenings import announced, in_play, names_at, play_round, totals, win

pytestmark = pytest.mark.usefixtures("db", "clock")

CODE = "/accounts/two-factor/code/"


def is_asked(page):
    return page.request["PATH_INFO"] == "/accounts/guest/" and "Was that you?" in page.text


def move_to(client, name="Bo"):
    user(name)
    assert is_asked(log_in(client, name))
    return answer(client, "move")


def entrant(tournament):
    (client := Client()).post(f"/tournaments/{tournament.id}/enter/", {"username": "Pip"})
    assert tournament.entries.filter(user=whose(client)).exists()
    return client


def start(tournament):
    organising.start_round(tournament.id, 1)
    running.run(tournament.id)


def test_every_field_that_points_at_a_user_has_a_fate():
    relations = (f for f in User._meta.get_fields(include_hidden=True) if not f.concrete)
    fields = [f"{each.related_model._meta.label}.{each.field.name}" for each in relations]
    assert sorted(fields) == sorted([*moving.STEPS, *moving.NOT_MOVED])


def test_a_seat_in_play_moves_and_they_are_back_at_the_private_table(playing):
    table, pip = playing
    here, session, state = f"/tables/{table.id}/", pip.session.session_key, table.state
    assert f"/accounts/login/?next={here}" in pip.get(here).text
    user("Bo")
    question = log_in(pip, "Bo", next=here)
    assert is_asked(question) and table.match.names == ["Ada", "Pip"]
    for _tap in range(2):
        page = pip.post(question.redirect_chain[-1][0], {"answer": "move"}, follow=True)
        assert (page.request["PATH_INFO"], page.status_code) == (here, 200)
    assert (table.match.names, table.state) == (["Ada", "Bo"], state)
    assert socket_user(session) is None
    pip.post("/accounts/logout/")
    assert who(pip) == ""


def test_history_rooms_and_play_alone_move_but_no_puzzle_is_tried_twice(clock):
    match = open_table(1, seat_count=2, victory_figure=1)
    pip, table = seated_guest(match), Table(match.id)
    waiting.start(match.id, user("Ada"))
    win(table, "Pip")
    pip.post(f"/matches/{table.id}/share/")
    room = one_press.rematch(table.id, whose(pip))
    pip.post("/campaign/turnip-fields/")
    set_puzzles()
    solve("Pip")
    clock.advance(days=1)
    solve("Pip")
    own_try, played = daily.begin(user("Bo")), rush.begin(user("Pip"))
    move_to(pip)
    bo = user("Bo")
    room.refresh_from_db()
    assert (table.match.names, bo.tallies.get().place) == (["Ada", "Bo"], 1)
    assert (room.host, room.names, bo.shares.count()) == (bo, ["Bo"], 1)
    assert room.admissions.get(user=user("Ada")).invited_by == bo
    assert bo.battles.get().match.seat_of(bo) and bo.rushes.get() == played
    assert [each.finished for each in bo.daily_tries.order_by("puzzle")] == [True, False]
    assert bo.daily_tries.contains(own_try)


def test_on_a_borrowed_phone_the_guest_is_back_when_the_borrower_logs_out(playing):
    table, pip = playing
    here = f"/tables/{table.id}/"
    user("Bo")
    log_in(pip, "Bo", next=here)
    assert answer(pip, "leave", here).request["PATH_INFO"] == "/"
    assert not is_asked(pip.get("/friends/", follow=True))
    assert (table.state.away, user("Bo").seats.count()) == ((1,), 0)
    assert "/accounts/guest/" in pip.get("/accounts/settings/").text  # in case that was a slip
    pip.post("/accounts/logout/"), pip.post("/accounts/logout/")
    assert "as the guest Pip again" in pip.get("/").text
    assert pip.get(here).status_code == 200
    assert table.play(1, c.Return()).state.people == (0, 1)
    assert is_asked(log_in(pip, "Bo"))


def test_no_rematch_waits_for_a_guest_who_is_set_aside(playing):
    table, pip = playing
    settle(table.play(0, c.Resign()).id)
    user("Bo")
    log_in(pip, "Bo"), answer(pip, "leave")
    assert not one_press.rematch(table.id, user("Ada")).admissions.filter(status="invited")


@pytest.mark.parametrize("moves_first", [True, False])
def test_a_rematch_is_offered_to_the_account_that_a_guest_has_moved_to(playing, moves_first):
    table, pip = playing
    settle(table.play(0, c.Resign()).id)
    if moves_first:
        move_to(pip)
    rematch = one_press.rematch(table.id, user("Ada"))
    if not moves_first:
        move_to(pip)
    assert rematch.admissions.get(status="invited").user == user("Bo")
    one_press.rematch(table.id, user("Bo"))
    rematch.refresh_from_db()
    assert (rematch.status, rematch.names) == ("playing", ["Ada", "Bo"])


def test_closing_the_tab_at_the_question_decides_nothing(playing, clock):
    table, pip = playing
    user("Bo")
    log_in(pip, "Bo")
    assert table.state.people == (0, 1)
    assert pip.get("/service-worker.js").status_code == 200
    assert is_asked(pip.get("/friends/", follow=True))


def test_a_log_in_whose_answer_never_arrives_loses_nothing(playing):
    table, pip = playing
    user("Bo")
    before = deepcopy(pip.cookies)
    log_in(pip, "Bo")
    pip.cookies = deepcopy(before)
    assert who(pip) == "Pip"
    pip.cookies = before
    move_to(pip)
    assert table.match.names == ["Ada", "Bo"]


def test_a_wrong_password_or_an_opened_reset_link_leaves_the_guest_at_the_table(playing):
    table, pip = playing
    session, link = pip.session.session_key, reset_link(None, user("Bo"))
    log_in(pip, "Bo", "a wrong one")
    assert pip.get(link, follow=True).context["owner"] == user("Bo")
    assert (socket_user(session).username, table.state.people) == ("Pip", (0, 1))
    assert is_asked(choose_password(pip, link))


def test_the_admins_log_in_asks_too(playing):
    _, pip = playing
    user("Gus", is_staff=True)
    data = {"username": "Gus", "password": PASSWORD, "next": "/admin/"}
    assert is_asked(pip.post("/admin/login/", data, follow=True))


def test_a_second_step_that_fails_or_is_abandoned_leaves_the_guest(transactional_db, playing):
    table, pip = playing
    user("Gus", is_staff=True)
    _, recovery = turn_on(Client(), "Gus")
    session = pip.session.session_key
    assert 'name="cancel_login"' in log_in(pip, "Gus").text
    pip.post(CODE, {"code": "000000"})
    assert who(pip) == "Pip"
    assert pip.post("/accounts/logout/", {"cancel_login": ""}).url == "/"
    assert pip.get(CODE).url == "/accounts/login/"
    assert (socket_user(session).username, table.state.people) == ("Pip", (0, 1))
    log_in(pip, "Gus", next="/admin/")
    assert is_asked(pip.post(CODE, {"code": recovery[0]}, follow=True))
    assert answer(pip, "move", "/admin/").request["PATH_INFO"] == "/admin/"  # with no second code
    assert table.match.names == ["Ada", "Gus"]


def test_a_banned_account_takes_nothing_and_costs_the_guest_nothing(playing):
    table, pip = playing
    ban = sanction("Bo", "ban")
    User.objects.filter(is_guest=True).update(date_joined=ban.created_at.replace(year=2031))
    assert log_in(pip, "Bo").request["PATH_INFO"] == "/standing/"
    answer(pip, "move"), pip.post("/accounts/logout/")
    assert (pip.get(f"/tables/{table.id}/").status_code, table.match.names) == (200, ["Ada", "Pip"])


@pytest.mark.parametrize("obstacle", ["a banned guest", "a bot account"])
def test_some_guests_cannot_move_and_stay_for_later(playing, obstacle):
    table, pip = playing
    user("Bo", is_program=obstacle == "a bot account")
    if obstacle == "a banned guest":
        sanction("Pip", "ban")
    form = pip.get(reset_link(None, user("Bo")), follow=True).context["action_url"]
    pip.post(form, {"password1": PASSWORD})
    assert "stays in this browser" in pip.get("/accounts/guest/", follow=True).text
    answer(pip, "move")
    assert (table.match.names, user("Bo").sanctions.count()) == (["Ada", "Pip"], 0)


def test_where_the_account_sits_too_the_guests_seat_is_given_up_after_a_warning():
    match = open_table(2, seat_count=3)
    pip = seated_guest(match)
    waiting.start(match.id, user("Ada"))
    assert "would be given up" in log_in(pip, "Bo").text
    answer(pip, "move")
    assert [(seat.name, seat.resigned) for seat in Table(match.id).match.seats.all()] == [
        *(("Ada", False), ("Bo", False), ("Pip", True))
    ]


@pytest.mark.parametrize("obstacle", ["block", "kick"])
def test_a_seat_in_a_room_is_no_way_past_a_block_or_a_kick(obstacle):
    room = open_table(2, seat_count=4)
    pip = seated_guest(room)
    if obstacle == "block":
        blocking.block(user("Ada"), user("Bo"))
    else:
        waiting.kick(room.id, user("Ada"), user("Bo").pk)
    log_in(pip, "Bo")
    assert answer(pip, "move", f"/tables/{room.id}/").request["PATH_INFO"] == "/"
    assert Table(room.id).match.names == ["Ada"]


def test_moving_clears_no_record(playing):
    table, pip = playing
    guest, ada, bo = whose(pip), user("Ada"), user("Bo")
    line = chat.say(table.match, guest, phrase="hello")
    for accused in (guest, bo):
        reports.report_player(user("Cy"), accused, None, "spam")
    reports.report_message(ada, line, "abuse")
    audit.record(user("Warden"), Action.MUTE, guest)
    mute = sanction("Pip", "mute")
    Friendship.objects.create(asker=ada, asked=bo, accepted=True)
    for blocker, blocked in ((ada, guest), (guest, user("Cy")), (guest, bo)):
        blocking.block(blocker, blocked)
    move_to(pip)
    assert (bo.sanctions.get(), bo.chat.get()) == (mute, line)
    assert [each.player for each in Report.objects.order_by("pk")] == [guest, bo, bo]
    pairs = Block.objects.values_list("blocker__username", "blocked__username")
    assert (set(pairs), Friendship.objects.count()) == ({("Ada", "Bo"), ("Bo", "Cy")}, 0)
    logged = AuditEntry.objects.get(player=bo)
    assert (logged.action, logged.detail) == (Action.GUEST_MOVED, "Pip")
    assert "A guest moved to this account" in device_of(moderator("Sentry")).get(page_of(bo)).text
    assert table.match.names == ["Ada", "Bo"]  # a match in play goes on, as after any block


@pytest.mark.parametrize("also_entered", [False, True])
def test_points_and_the_table_in_a_tournament_move(clock, also_entered):
    night = announced(3, round_count=3)
    pip = entrant(night)
    start(night)
    play_round(night, clock)
    points = totals(night)["Pip"]
    if also_entered:
        entering.enter(night.id, user("Bo"))
    move_to(pip)
    assert points > 0 and totals(night)["Bo"] == points
    assert "Bo" in names_at(in_play(night)[0])
    assert night.entries.get(user=user("Bo")).status == "present"


def test_where_both_have_played_in_a_tournament_the_accounts_entry_stands():
    night = announced(4, options={"seat_count": 2})
    entering.enter(night.id, user("Bo"))
    pip = entrant(night)
    start(night)
    move_to(pip)
    statuses = dict(night.entries.values_list("user__username", "status"))
    assert (statuses["Bo"], statuses["Pip"]) == ("present", "out")
    assert (user("Bo").seats.get().resigned, user("Pip").seats.get().resigned) == (False, True)


def test_an_account_that_was_removed_from_a_tournament_stays_removed():
    night = announced(0)
    entering.enter(night.id, user("Bo"))
    removing.remove(night.id, night.entries.get().pk)
    move_to(entrant(night))
    assert night.entries.get(user=user("Bo")).status == "removed"
    assert not night.entries.filter(status="present")


def test_an_invitation_to_the_account_is_answered_by_the_seat_that_moves():
    room = open_table(1, seat_count=3)
    invitations.invite(room.id, user("Ada"), user("Bo").username)
    move_to(seated_guest(room))
    assert not invitations.awaiting(user("Bo"))


def test_only_a_confirmed_log_out_ends_a_guest(playing):
    table, pip = playing
    page = pip.post("/accounts/logout/", follow=True)
    assert 'name="end_guest"' in page.text and who(pip) == "Pip"
    before = deepcopy(pip.cookies)
    log_out(pip)
    pip.cookies = before
    assert (who(pip), table.match.ending) == ("", "resignation")


def test_a_guest_outlasts_a_summer_and_their_session(clock, client, settings):
    press_play(client, bots="")
    name = who(client)
    clock.advance(days=300)
    tasks.tidy()
    del client.cookies[settings.SESSION_COOKIE_NAME]
    press_play(client, bots="")
    assert [each.username for each in User.objects.all()] == [name] == [who(client)]


def test_what_is_stored_of_a_guests_key_opens_nothing(playing, client):
    stored = whose(playing[1]).guest_key
    client.cookies[guest_keys.COOKIE] = stored
    assert stored and who(client) == ""


def test_a_guest_who_comes_back_is_greeted_in_their_own_language(client, settings):
    press_play(client)
    User.objects.update(language="es")
    del client.cookies[settings.SESSION_COOKIE_NAME]
    page = client.get("/")
    assert page["Content-Language"] == "es" and "You are playing" not in page.text
