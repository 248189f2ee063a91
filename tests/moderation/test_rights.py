"""The Moderators group: what it can reach, and whom."""

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from accounts.models import User
from games.models import AuditEntry, ChatMessage, Player, Report
from games.moderation import staff as office
from tests.moderation.cases import (
    decide,
    logged,
    moderator,
    notices_of,
    offered,
    page_of,
    refusal,
    reported,
)
from tests.people.company import sanction
from tests.tables import start_table, user

USERS = "/admin/accounts/user/"


def rights():
    return set(Group.objects.get(name="Moderators").permissions.values_list("codename", flat=True))


def test_the_group_comes_ready_made_and_can_only_look_and_moderate(mod):
    assert rights() == set(office.RIGHTS)
    assert {right for right in rights() if not right.startswith("view_")} == {"moderate"}
    (games,) = mod.get("/admin/").context["app_list"]
    assert {model["object_name"] for model in games["models"]} == {
        *("AuditEntry", "ChatMessage", "Match", "MatchEvent", "Player", "Report"),
        *("Tournament", "Entry", "Correction", "RealTable", "Club", "Member", "Season"),
    }


def test_migrating_puts_the_groups_rights_back(db):
    Group.objects.get().permissions.set(Permission.objects.filter(codename="change_user"))
    office.make_group(apps.get_app_config("games"), "default")
    assert rights() == set(office.RIGHTS)


@pytest.mark.parametrize("given_every_right", [False, True])
def test_a_moderator_cannot_raise_their_own_rights(mod, given_every_right):
    warden, group, keeper = moderator(), Group.objects.get(), user("Keeper", is_superuser=True)
    if given_every_right:
        warden.user_permissions.set(Permission.objects.all())
    before = list(User.objects.values()), rights()
    form = {"username": "Warden", "name": "Moderators", "is_superuser": "on", "is_staff": "on"}
    form |= {"reason": "Because", "action": "appoint", "_selected_action": user("Keeper").pk}
    for page in (
        *(USERS, f"{USERS}add/", f"{USERS}{warden.pk}/change/", f"{USERS}{keeper.pk}/password/"),
        *("/admin/auth/group/add/", f"/admin/auth/group/{group.pk}/change/"),
        "/admin/account/emailaddress/add/",
        page_of(keeper, "reset_link"),
    ):
        assert (mod.get(page).status_code, mod.post(page, form).status_code) == (403, 403), page
    assert mod.post(page_of(warden), form).status_code == 403
    assert (list(User.objects.values()), rights()) == before


def test_a_moderator_sees_no_email_or_password(mod):
    bo = user("Bo", email="bo@example.com")
    players = reverse("admin:games_player_changelist")
    for page in (players, page_of(bo), page_of(reported())):
        text = mod.get(page).text
        assert "Bo" in text and bo.email not in text and bo.password not in text
    assert not mod.get(players, {"q": bo.email}).context["cl"].result_list
    for lookup in ("email__startswith", "password__startswith"):
        assert mod.get(players, {lookup: "b"}).status_code == 400
    completion = {"app_label": "games", "model_name": "seat", "field_name": "user", "term": "@"}
    assert mod.get("/admin/autocomplete/", completion).status_code == 403


def test_a_moderator_cannot_act_on_themselves_or_on_staff(mod, staff):
    for untouchable in (moderator(), moderator("Reeve"), user("Keeper")):
        assert offered(mod, untouchable) == set()
        assert "cannot be done" in refusal(mod, untouchable, "ban")
    assert offered(staff, user("Keeper")) == set()
    decide(staff, moderator("Reeve"), "ban")


def test_a_moderator_cannot_stop_their_own_match(mod):
    assert "cannot be done" in refusal(mod, start_table(names=("Warden", "Bo")).match, "abort")


def test_reports_about_staff_go_to_superusers(mod, staff):
    report = reported(table=start_table(names=("Ada", "Warden")), author="Warden")
    queue = reverse("admin:games_report_changelist")
    assert "Open reports: 0" in mod.get("/admin/").text
    assert not mod.get(queue, {"q": "Warden"}).context["cl"].result_list
    assert mod.get(page_of(report)).url == queue
    mod.post(page_of(report, "decide"), {"actions": "dismiss", "reason": "No", "seen": 0})
    assert logged() == []
    assert "Open reports: 1" in staff.get("/admin/").text
    decide(staff, report, "warn")


def test_a_barred_moderator_is_kept_out(mod):
    sanction("Warden")
    assert mod.get(page_of(user("Bo"))).url == reverse("account_status")


def test_looking_is_not_enough_to_decide(browser_of):
    clerk = user("Clerk", is_staff=True)
    clerk.user_permissions.set(Permission.objects.filter(codename="view_report"))
    client, report = browser_of("Clerk"), reported()
    assert offered(client, report) == set()
    form = {"actions": "ban", "reason": "Because", "seen": 0}
    assert client.post(page_of(report, "decide"), form).status_code == 403
    assert browser_of("Ada").post(page_of(report, "decide"), form).url.startswith("/admin/login/")
    assert logged() == []


@pytest.mark.parametrize("model", [AuditEntry, ChatMessage, Player, Report])
def test_not_even_a_superuser_edits_the_record(staff, model):
    decide(staff, reported(), "warn")
    before = list(model.objects.values())
    pk, name = before[0]["id"], f"admin:games_{model._meta.model_name}"
    for page, args in (("add", []), ("change", [pk]), ("delete", [pk])):
        assert staff.post(reverse(f"{name}_{page}", args=args), {"post": "yes"}).status_code == 403
    in_bulk = {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
    staff.post(reverse(f"{name}_changelist"), in_bulk)
    assert list(model.objects.values()) == before


@pytest.mark.parametrize("group_was_deleted", [False, True])
def test_a_superuser_appoints_and_stands_down_a_moderator(staff, ada, group_was_deleted):
    if group_was_deleted:
        Group.objects.all().delete()
    queue = reverse("admin:games_report_changelist")
    for action, status in (("appoint", 200), ("stand_down", 302)):
        for _ in range(2):
            staff.post(USERS, {"action": action, "_selected_action": user("Ada").pk})
        assert ada.get(queue).status_code == status
    assert logged() == [kind for kind, _ in notices_of("Ada")] == ["appoint", "stand_down"]
