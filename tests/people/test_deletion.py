import re

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry

from accounts.models import Block, Friendship, User
from games.engine import Controller
from games.models import Admission, AuditEntry, Match, Notice
from games.moderation import notices, reports
from games.people import deletion
from games.rooms import one_press
from tests.clubs.founding import founded
from tests.pages.reading import won_table
from tests.people.company import befriend, sanction, say
from tests.tables import PASSWORD, open_table, start_table, user

NAME = "Zelpha"  # which no random id or hash will spell


def delete(client, password=PASSWORD):
    return client.post("/accounts/delete/", {"password": password}, follow=True)


def test_it_logs_out_every_device_and_frees_the_name(ada, browser_of):
    phone, old_id = browser_of("Ada"), user("Ada").pk
    assert "Your account has been deleted." in delete(ada).text
    assert not User.objects.exists()
    assert user("Ada").pk != old_id
    for client in (ada, phone):
        assert client.get("/friends/").url.startswith("/accounts/login/")


@pytest.mark.parametrize("password", ["", "wrong", PASSWORD.upper(), f"{PASSWORD}\0"], ids=len)
def test_it_needs_the_password(ada, password):
    table = start_table()
    assert 'class="errorlist"' in delete(ada, password).text
    assert (table.match.names, table.match.status) == (["Ada", "Bo"], "playing")


def test_the_password_cannot_be_guessed_without_limit(ada):
    ada.get("/")
    for _ in range(10):
        assert "That is not your password." in delete(ada, "wrong").text
    assert "Too many wrong passwords." in delete(ada).text
    assert User.objects.exists()


def test_a_banned_player_can_leave_too(ada):
    sanction("Ada")
    delete(ada)
    assert not User.objects.exists()


def test_the_last_superuser_cannot_leave(browser_of):
    user("Root", is_superuser=True)
    root, table = browser_of("Root"), start_table(names=["Root", "Bo"])
    assert "only administrator" in delete(root).text
    assert table.match.status == "playing"
    user("Heir", is_superuser=True, is_staff=True)
    assert "has been deleted" in delete(root).text


def test_a_bot_plays_their_cards(ada, clock):
    table = start_table(3)
    delete(ada)
    assert table.state.players[0].controller is Controller.STAND_IN
    for _ in range(20):
        table.run_out_the_clock(clock)
    seen = [row.seen_by(None) for row in table.match.events.all()]
    theirs = {each.type for each in seen if each.seat == 0}
    assert "drew" in theirs and "timed_out" not in theirs


def test_their_only_rival_wins(ada):
    table = start_table()
    delete(ada)
    assert (table.match.ending, table.view(1).standings[0].seat) == ("resignation", 1)


def test_waiting_rooms_pass_to_the_next_host_or_close(ada):
    shared, _alone = open_table(3), open_table(1, bots=1)
    delete(ada)
    left = Match.objects.get()
    assert (left, left.host, left.names) == (shared, user("Bo"), ["Bo", "Cy"])


@pytest.mark.parametrize(
    ("language", "alias"), [("en", "Former player"), ("es", "Cuenta eliminada")]
)
def test_other_histories_stay_whole_under_an_anonymous_name(browser_of, language, alias):
    table, bo = won_table(names=[NAME, "Bo"]), browser_of("Bo")
    paths = ["/matches/", f"/matches/{table.id}/", f"/matches/{table.id}/deals/1/"]
    paths.append(f"/tables/{table.id}/")

    def pages():
        return [bo.get(path, headers={"Accept-Language": language}).text for path in paths]

    before, rows = pages(), list(table.match.events.values())
    delete(browser_of(NAME))
    for old, new in zip(before, pages(), strict=True):
        old = re.sub(r'<ul class="crowd">.*?</ul>', "", old, flags=re.S)  # links to profiles
        assert NAME not in new and new.count(alias) == old.count(NAME) > 0
    assert list(table.match.events.values()) == rows
    assert [seat.place for seat in table.match.seats.all()] == [1, 2]


def test_the_name_is_left_only_in_reports_and_the_audit_log(browser_of, clock):
    leaver, bo = user(NAME, email=f"{NAME}@village.example"), user("Bo")
    address = EmailAddress.objects.create(user=leaver, email=leaver.email)
    titled = {"names": [NAME, "Bo", "Cy"], "title": f"{NAME}’s den"}
    over, playing = won_table(**titled), start_table(3, **titled)
    open_table(3, **titled)
    one_press.rematch(over.id, bo)
    founded("Bo", owner=NAME, about=f"Ask for {NAME}")
    founded(owner=NAME, name=f"{NAME}’s own")
    befriend(NAME, "Bo")
    Block.objects.create(blocker=user("Dee"), blocked=leaver)
    reports.report_message(bo, say(NAME, playing.id, f"I am {NAME}"), "abuse")
    notices.send(bo.pk, Notice.Kind.HANDLED, detail=NAME)
    AuditEntry.objects.create(created_at=clock.now, action="warn", player=leaver, player_name=NAME)
    for changed in (leaver, address):
        LogEntry.objects.log_actions(bo.pk, [changed], CHANGE)

    delete(browser_of(NAME))
    holding = {
        model.__name__
        for model in apps.get_models()
        if NAME.lower() in str(list(model._base_manager.values())).lower()
    }
    assert holding == {"Report", "AuditEntry"}
    assert "You reported: <bdi>Former player" in browser_of("Bo").get("/standing/").text


def test_open_pages_are_told(told):
    ada, table, room = user("Ada"), start_table(3), open_table(1, 1, names=["Bo"])
    Friendship.objects.create(asker=ada, asked=user("Dee"))
    room.admissions.create(user=user("Eli"), invited_by=ada, status=Admission.Status.INVITED)
    sent = told(deletion.delete_account, ada)
    people = {(f"user.{each.pk}", "user.changed") for each in (ada, user("Dee"), user("Eli"))}
    assert people | {(f"table.{table.id}", "page.changed")} <= sent
    assert not room.admissions.exists()
