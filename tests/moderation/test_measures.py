"""What each action does."""

from datetime import timedelta

import pytest
from django.urls import reverse

from games.engine import Controller, Refused
from games.engine import commands as c
from games.matches import announce
from games.matches.settlement import settle
from games.models import AuditEntry, Match
from tests.moderation.cases import REASON, decide, notices_of, offered, refusal, say
from tests.pages.reading import won_table
from tests.people.company import heard_by
from tests.tables import PASSWORD, open_table, start_table, user


def in_force(name, clock):
    return list(user(name).sanctions.in_force(clock.now).values_list("kind", "until"))


def test_a_hidden_message_leaves_the_chat_until_it_is_shown_again(mod, told):
    table = start_table()
    message = say(table, "Bo", "You toad")
    sent = told(decide, mod, message, "hide")
    assert (announce.table_group(table.id), "chat.changed") in sent
    assert heard_by(table.match, user("Ada")) == ()
    assert user("Bo").notices.get().detail == AuditEntry.objects.get().detail == "You toad"
    decide(mod, message, "unhide")
    assert [line.id for line in heard_by(table.match, user("Ada"))] == [message.pk]


def test_a_mute_stops_chat_but_not_play_and_runs_out(mod, clock):
    table = start_table()
    decide(mod, user("Bo"), "mute", span=1)
    clock.advance(minutes=59)
    with pytest.raises(Refused, match="muted"):
        say(table, "Bo", "You toad")
    assert table.state.players[1].controller is Controller.PERSON
    clock.advance(minutes=1)
    assert say(table, "Bo", "Sorry")


def test_a_suspension_runs_out_and_a_ban_does_not(mod, ada, browser_of, clock):
    decide(mod, user("Ada"), "suspend", span=72)
    decide(mod, user("Bo"), "ban", span=1)
    clock.advance(hours=71)
    assert ada.get("/").status_code == 302
    clock.advance(hours=1)
    assert ada.get("/").status_code == 200
    clock.advance(days=9999)
    assert browser_of("Bo").get("/").url == reverse("account_status")


@pytest.mark.parametrize("action", ["mute", "suspend", "ban"])
def test_a_sanction_can_be_lifted(mod, clock, action):
    bo = user("Bo")
    assert f"un{action}" not in offered(mod, bo)
    decide(mod, bo, action)
    assert in_force("Bo", clock)
    decide(mod, bo, f"un{action}", reason="Our mistake")
    assert in_force("Bo", clock) == []
    assert notices_of("Bo") == [(action, REASON), (f"un{action}", "Our mistake")]


def test_a_second_mute_never_shortens_the_first_by_accident(mod, clock):
    bo = user("Bo")
    decide(mod, bo, "mute", span=24)
    decide(mod, bo, "mute", span=72)
    assert in_force("Bo", clock) == [("mute", clock.now + timedelta(days=3))]
    assert "lasts longer" in refusal(mod, bo, "mute", span=1)
    decide(mod, bo, "mute", "unmute", span=1)
    assert in_force("Bo", clock) == [("mute", clock.now + timedelta(hours=1))]


@pytest.mark.parametrize("action", ["suspend", "ban"])
def test_a_barred_players_tables_play_on(mod, clock, action):
    bo_first = {"names": ("Bo", "Ada", "Cy")}
    table = start_table(2, **bo_first).arrange("H1 H7 D12 E1 O4", "H2 D5 E8 O11 B3")
    hosted, alone = open_table(3, title="Toads", **bo_first), open_table(1, 1, **bo_first)
    decide(mod, user("Bo"), action)

    hosted.refresh_from_db()
    assert (hosted.host, hosted.names, hosted.title) == (user("Ada"), ["Ada", "Cy"], "")
    assert not Match.objects.filter(pk=alone.pk).exists()
    barred_at = clock.now
    while table.state.awaited != 1 or table.state.window_open:
        table.run_out_the_clock(clock)
    assert clock.now - barred_at < timedelta(seconds=10)  # no turn had to time out
    assert table.event_types()[:3] == ["stood_in", "drew", "discarded"]
    table.play(1, c.Draw())


def test_a_pardoned_player_can_take_their_seat_back(mod):
    table = start_table()
    decide(mod, user("Bo"), "ban")
    decide(mod, user("Bo"), "unban")
    assert table.play(1, c.Return()).state.players[1].controller is Controller.PERSON


def test_a_new_name_reaches_open_tables_and_the_log_keeps_the_old(mod, browser_of, told):
    table, bo = start_table(), browser_of("Bo")
    sent = told(lambda: decide(mod, user("Bo"), "rename", new_name="  새  이름 "))
    assert (announce.table_group(table.id), "page.changed") in sent
    assert table.match.names == ["Ada", "새 이름"]
    entry = AuditEntry.objects.get()
    assert (entry.player_name, entry.detail) == ("Bo", "새 이름")
    assert "새 이름" in bo.get(reverse("account_status")).text  # still logged in


@pytest.mark.parametrize(
    "name", ["", "Bo", "ADA", "Аda", "Moderator", "Grub", "a\u200bb", "x" * 21]
)
def test_a_new_name_is_checked_like_any_other(mod, name):
    user("Ada")
    assert refusal(mod, user("Bo"), "rename", new_name=name)


def test_the_old_name_logs_in_until_the_new_one_has_been_read(mod, client):
    def logs_in(name, password=PASSWORD):
        client.logout()
        client.post(reverse("account_login"), {"login": name, "password": password})
        return client.session.get("_auth_user_id") == str(toad.pk)

    toad = user("Große Kröte")
    decide(mod, toad, "rename", new_name="Frog")
    assert not logs_in("Große Kröte", "a wrong guess") and not logs_in("Große")
    assert logs_in("GROSSE KRÖTE")
    assert "Frog" in client.get(reverse("account_status")).text
    assert not logs_in("Große Kröte") and logs_in("frog")


def test_an_aborted_match_ends_for_everyone_and_keeps_its_history(mod, ada, told):
    table = start_table(2, 1)
    history = list(table.match.events.order_by("sequence").values())
    assert "annul" not in offered(mod, table.match)
    sent = told(decide, mod, table.match, "abort")
    assert (announce.table_group(table.id), "table.changed") in sent
    assert (table.match.status, table.match.ending) == ("over", "aborted")
    assert list(table.match.events.order_by("sequence").values())[:-1] == history
    assert notices_of("Ada") == notices_of("Bo") == [("abort", REASON)]
    settle(table.id)
    assert "Stopped with no result" in ada.get(reverse("result", args=[table.id])).text


def test_a_match_that_has_just_ended_is_not_aborted(mod, clock):
    table = start_table()
    for name in ("Ada", "Bo"):
        decide(mod, user(name), "suspend")
    clock.now = table.match.deadline  # it is due to be abandoned, and nothing has swept
    assert "cannot be done now" in refusal(mod, table.match, "abort")


def test_an_annulled_match_counts_for_nobody_and_keeps_its_history(mod, ada, clock):
    table = won_table()
    history = list(table.match.events.values())
    profile = reverse("profile", args=[user("Ada").pk])
    assert ada.get(profile).context["details"].record.played == 1
    decide(mod, table.match, "annul")
    assert ada.get(profile).context["details"].record.played == 0
    assert (table.match.annulled_at, list(table.match.events.values())) == (clock.now, history)
    assert notices_of("Ada") == notices_of("Bo") == [("annul", REASON)]
    assert offered(mod, table.match) == set()


def test_a_title_is_removed_and_a_waiting_room_closed(mod, told):
    room = open_table(title="Toads")
    assert (announce.LOBBY, "page.changed") in told(decide, mod, room, "remove_title")
    assert (Match.objects.get().title, AuditEntry.objects.get().detail) == ("", "Toads")
    assert (announce.room_group(room.id), "page.changed") in told(decide, mod, room, "close_room")
    assert not Match.objects.exists()
    assert [kind for kind, _ in notices_of("Ada")] == ["remove_title", "close_room"]
    assert notices_of("Bo") == [("close_room", REASON)]
