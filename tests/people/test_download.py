import json
import re
from functools import reduce

from allauth.account.models import EmailAddress
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Block, Friendship, Sanction, User
from games.engine import commands as c
from games.matches import settlement
from games.models import Admission, AuditEntry, Notice
from games.moderation import notices, reports
from games.notifications import unsubscribing
from games.people import export, tokens
from tests.clubs.founding import founded
from tests.effort import add_finished_matches
from tests.history.played import played_table
from tests.people.company import befriend, sanction, say
from tests.seasons.ranks import season_of
from tests.solo.alone import rushed, set_puzzles, solve
from tests.tables import open_table, start_table, user
from tests.tournaments.evenings import announced

# Each field that points at a user, and where its rows are in the file.
EXPORTED = {
    "account.EmailAddress.user": "emails",
    "accounts.Block.blocker": "blocked",
    "accounts.Friendship.asker": "friend_requests_sent",
    "accounts.Friendship.asked": "friend_requests_received",
    "accounts.Sanction.user": "sanctions",
    "accounts.User_groups.user": "account.groups",
    "accounts.User_user_permissions.user": "account.permissions",
    "admin.LogEntry.user": "admin_changes",
    "games.AuditEntry.moderator": "moderation_done",
    "games.ChatMessage.author": "chat",
    "games.Admission.user": "guest_at",
    "games.Admission.invited_by": "invitations_sent",
    "games.Holiday.user": "leave",
    "games.Match.host": "tables_hosted",
    "games.Notice.user": "notices",
    "games.Notification.user": "notifications",
    "games.NotificationPreferences.user": "notification_preferences",
    "games.PushSubscription.user": "push_devices",
    "games.Rating.user": "ratings",
    "games.Report.reporter": "reports_made",
    "games.Seat.user": "matches",
    "games.Share.user": "results_shared",
    "mfa.Authenticator.user": "two_factor",
    "games.Token.user": "tokens",
    "games.Tally.user": "tallies",
    "games.SavedHouse.user": "house_rules",
    "games.DailyTry.user": "daily_puzzles",
    "games.Rush.user": "rushes",
    "games.Battle.user": "campaign",
    "games.Tournament.organiser": "tournaments_organised",
    "games.Entry.user": "tournaments",
    "games.Member.user": "clubs",
    "games.Takeover.user": "records_asked_for",
    "games.Correction.author": "results_corrected",
    "games.BigScreen.user": "big_screens",
}
LEFT_OUT = {
    "accounts.Block.blocked": "The blocked player is not told.",
    "games.Report.player": "It would give the reporter away.",
    "games.AuditEntry.player": "It names the moderator. The player's copy is their notice.",
}
COLUMNS_LEFT_OUT = {
    "password": "A hash is of use only to a thief.",
    "guest_key": "A hash is of use only to a thief.",
    "set_aside": "It is false for anyone who can ask for their data.",
    "name_lapsed": "It is false for anyone who can ask for their data.",
    "folded_name": "It is worked out from the name.",
    "plain_name": "It is worked out from the name.",
    "likeness": "It is worked out from the name.",
}


def download(client):
    response = client.post("/accounts/data/")

    async def read():
        return b"".join([piece async for piece in response])

    return async_to_sync(read)().decode()


def give_ada_one_of_everything(clock):
    ada = user("Ada")
    table = start_table(title="Ada’s den")
    EmailAddress.objects.create(user=ada, email="ada@village.example", primary=True)
    ada.groups.add(Group.objects.create(name="Elders"))
    ada.user_permissions.add(Permission.objects.get(codename="view_match"))
    tokens.issue(ada, "Charts", "read")
    befriend("Ada", "Bo")
    Friendship.objects.create(asker=ada, asked=user("Cy"))
    Friendship.objects.create(asker=user("Dee"), asked=ada)
    Block.objects.create(blocker=ada, blocked=user("Eli"))
    invited = {"status": Admission.Status.INVITED}
    table.match.admissions.create(user=user("Cy"), invited_by=ada, **invited)
    open_table(1, 1, names=["Bo"]).admissions.create(user=ada, invited_by=user("Bo"), **invited)
    say("Ada", table.id, "안녕 <b>")
    reports.report_message(ada, say("Bo", table.id, "Bo’s words"), "abuse", "He was rude")
    sanction("Ada", Sanction.Kind.MUTE)
    ada.holidays.create(begins=clock.now, ends=clock.now)
    ada.notifications.create(match=table.match, kind="ended", due_at=clock.now)
    ada.push_subscriptions.create(endpoint="https://push.example/secret", created_at=clock.now)
    unsubscribing.stop_mail(ada)
    ada.shares.create(match=table.match, created_at=clock.now)
    ada.authenticator_set.create(type="totp", data={"secret": "NOT-FOR-THE-FILE"})
    ada.houses.create(name="Ours", options={})
    set_puzzles(1), solve("Ada"), rushed("Ada", 2)
    ada.battles.create(match=table.match, stage="turnip-fields")
    ada.big_screens.create(match=table.match)
    night = announced(0, weekly=True, starts_at=clock.now)
    ada.entries.create(tournament=night, status="present")
    changed = {"before": [], "after": [], "at_own_table": True, "created_at": clock.now}
    ada.corrections.create(tournament=night, match=table.match, **changed)
    club = founded()
    season_of(club).champions.create(member=ada.memberships.get())
    ada.takeovers.create(member=club.members.create(typed_name="Adah"))
    ada.ratings.create(pace="live", matches=1)
    ada.tallies.create(match=table.match, public=True, place=1)
    notices.send(ada.pk, Notice.Kind.WARN, "Mind your tongue")
    LogEntry.objects.log_actions(ada.pk, [user("Flo")], CHANGE)
    AuditEntry.objects.create(
        created_at=clock.now, action="warn", moderator=ada, player_name="Flo", reason="Flo’s fault"
    )
    return table


def test_everything_that_points_at_a_user_is_exported_or_left_out_for_a_reason(ada, clock):
    pointing = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model and issubclass(field.related_model, User)
    }
    assert pointing == EXPORTED.keys() | LEFT_OUT.keys()
    give_ada_one_of_everything(clock)
    data = json.loads(download(ada))
    for path in EXPORTED.values():
        assert len(reduce(dict.get, path.split("."), data)) == 1, path


def test_so_is_every_column_of_the_user(ada):
    data = json.loads(download(ada))
    columns = {field.name for field in User._meta.concrete_fields}
    assert columns - data["account"].keys() - data["preferences"].keys() == set(COLUMNS_LEFT_OUT)


def test_it_reads_as_it_was_written(ada, clock):
    table = give_ada_one_of_everything(clock)
    text = download(ada)
    data = json.loads(text)
    assert (data["account"]["username"], data["preferences"]["sound"]) == ("Ada", True)
    assert data["emails"] == [{"email": "ada@village.example", "verified": False, "primary": True}]
    assert (data["friends"], data["blocked"]) == (["Bo"], ["Eli"])
    assert data["invitations_sent"] == [{"match": table.id, "to": "Cy"}]
    (report,) = data["reports_made"]
    assert (report["about"], report["note"]) == ("Bo", "He was rude")
    assert data["weekly_tournaments"][0]["hour"] == "00:00:00"
    assert [data["clubs"][0][key] for key in ("name", "role")] == ["Tuesday Goblins", "owner"]
    assert len(data["seasons_won"]) == 1
    assert data["notices"][0]["reason"] == "Mind your tongue"
    assert '"안녕 <b>"' in text
    assert data["push_devices"][0]["service"] == "https://push.example"
    assert "push.example/" not in text and "NOT-FOR-THE-FILE" not in text
    assert [data["matches"][0][key] for key in ("turn_hours", "allows_leave")] == [0, True]


def test_it_holds_nothing_private_of_others(ada, clock):
    user("Bo", email="bo@village.example")
    give_ada_one_of_everything(clock)
    Block.objects.create(blocker=user("Gus"), blocked=user("Ada"))
    reports.report_player(user("Hal"), user("Ada"), None, "spam", "A complaint")
    text = download(ada)
    secrets = ("bo@village", "Bo’s words", "Flo", "Gus", "Hal", "A complaint", "md5$")
    assert [secret for secret in secrets if secret in text] == []


def test_a_live_match_shows_only_what_the_seat_saw(ada):
    table = start_table(3, names=["Bo", "Ada", "Cy"])
    table.play(table.state.awaited, c.Draw())
    text, seed = download(ada), bytes(table.match.seed).hex()
    cards = re.findall(r'"([HDEOB]\d+|POTION|SKULL|SWAP_\w+|STEAL_\d)"', text)
    assert sorted(cards) == sorted(table.state.players[1].hand)
    assert seed not in text

    settlement.settle(table.play(0, c.Resign()).play(2, c.Resign()).id)
    (match,) = json.loads(download(ada))["matches"]
    assert (match["seed"], match["seats"][match["your_position"]]["place"]) == (seed, 1)
    assert [turn["type"] for turn in match["turns"]] == table.event_types(after=0)


def test_a_table_left_while_the_file_is_being_made_is_skipped():
    left, kept = open_table(), open_table()
    pieces = export.pieces(user("Ada"))
    opening = next(pieces)
    left.delete()
    assert [match["id"] for match in json.loads(opening + "".join(pieces))["matches"]] == [kept.id]


def test_a_long_history_is_read_in_batches(django_assert_num_queries):
    ada = user("Ada")
    start_table()
    with CaptureQueriesContext(connection) as for_one_match:
        list(export.pieces(ada))
    add_finished_matches(ada, 2 * export.BATCH_MATCHES)
    with django_assert_num_queries(len(for_one_match) + 2 * 3):  # matches, seats and events
        data = json.loads("".join(export.pieces(ada)))
    assert len({match["id"] for match in data["matches"]}) == 1 + 2 * export.BATCH_MATCHES


def test_long_matches_make_smaller_batches_and_the_same_file(monkeypatch, clock):
    ada, tables = user("Ada"), []
    for people in (2, 3, 2):
        tables.append(played_table(people))
        clock.advance(hours=1)
    with CaptureQueriesContext(connection) as together:
        whole = "".join(export.pieces(ada))
    monkeypatch.setattr(export, "BATCH_EVENTS", 1)
    with CaptureQueriesContext(connection) as apart:
        assert "".join(export.pieces(ada)) == whole
    assert len(apart) == len(together) + 2 * 3
    assert [
        (match["id"], [turn["type"] for turn in match["turns"]])
        for match in json.loads(whole)["matches"]
    ] == [(table.id, table.event_types(after=0)) for table in tables]


def test_it_is_an_uncached_attachment_with_a_limit(ada, browser_of):
    responses = [ada.post("/accounts/data/") for _ in range(6)]
    assert [response.status_code for response in responses] == [200] * 5 + [429]
    name = "frenetic-village-2030-01-01.json"
    assert responses[0]["Content-Disposition"] == f'attachment; filename="{name}"'
    assert "no-store" in responses[0]["Cache-Control"]
    assert "Try again in ten minutes." in responses[5].text
    assert json.loads(download(browser_of("Bo")))["account"]["username"] == "Bo"


def test_a_banned_player_can_still_have_it(ada):
    sanction("Ada")
    assert json.loads(download(ada))["sanctions"][0]["kind"] == "ban"
