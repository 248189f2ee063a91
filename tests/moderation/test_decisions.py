"""What holds for every action: a reason, an entry in the log, and an explanation."""

import pytest
from django.urls import reverse

from accounts.models import Sanction
from games.engine import commands as c
from games.matches import announce
from games.models import Action, AuditEntry, ChatMessage, Notice, Report
from games.models.audit import Indelible
from games.moderation import reports
from tests.moderation.cases import (
    REASON,
    decide,
    form_for,
    logged,
    moderator,
    notices_of,
    offered,
    page_of,
    refusal,
    reported,
    say,
)
from tests.people.company import sanction
from tests.tables import open_table, start_table, user

BO_HOSTS = {"names": ("Bo", "Ada"), "title": "Toads"}


def hidden_message():
    message = say(start_table(), "Bo", "You toad")
    ChatMessage.objects.update(hidden=True)
    return message


# Each action, and something about Bo on which it can be taken.
CASES = {
    **dict.fromkeys(["hide", "warn", "mute", "suspend", "ban", "rename", "abort"], reported),
    "unhide": hidden_message,
    "unmute": lambda: sanction("Bo", Sanction.Kind.MUTE).user,
    "unsuspend": lambda: sanction("Bo", Sanction.Kind.SUSPENSION).user,
    "unban": lambda: sanction("Bo").user,
    "remove_title": lambda: start_table(**BO_HOSTS).match,
    "close_room": lambda: open_table(**BO_HOSTS),
    "annul": lambda: start_table().play(0, c.Resign()).match,
    **dict.fromkeys(["dismiss", "uphold"], lambda: reported(author="Ada", by="Bo")),
}


def test_every_action_is_tested_here_or_is_a_superusers():
    in_upkeep = "repair"  # which needs a broken match
    in_tournaments = ("hold_rounds", "resume_rounds", "end_tournament", "remove_entry")
    in_tournaments += ("restore_entry", "remove_reason")
    superusers = ("reset_link", "appoint", "stand_down", "delete", "fetch_backup")
    by_players = ("guest_moved", "hand_over", "correct_result")
    by_players += ("settle_result", "turn_to_real", "take_back_round", "take_over", "merge_names")
    by_players += ("change_season", "add_webhook", "remove_webhook")
    in_clubs = ("remove_name", "remove_about", "remove_member", "restore_member", "hand_on_club")
    in_clubs += ("close_club", "erase_name")
    elsewhere = {in_upkeep, *by_players, *in_tournaments, *in_clubs, *superusers}
    assert {*CASES, *elsewhere} == set(Action.values)


@pytest.mark.parametrize("action", CASES)
def test_an_action_needs_a_reason_is_logged_and_is_explained(mod, browser_of, told, clock, action):
    row, bo = CASES[action](), user("Bo")
    for nothing in ("", " \n", "\u200b\u3164"):
        assert refusal(mod, row, action, reason=nothing, new_name="Bob") == "Give a reason."
    assert not Notice.objects.exists()

    sent = told(lambda: decide(mod, row, action, new_name="Bob"))
    entry = AuditEntry.objects.get()
    assert (entry.action, entry.reason, entry.created_at) == (action, REASON, clock.now)
    assert (entry.moderator, entry.moderator_name) == (moderator(), "Warden")
    assert (announce.user_group(bo.pk), "user.changed") in sent

    bo.refresh_from_db()
    page = browser_of(bo.username).get(reverse("account_status")).text
    assert bo.notices.get().get_kind_display() in page
    assert (REASON in page) == (action != "uphold")
    assert "Warden" not in page
    assert ("Ada" in page) == (action in ("dismiss", "uphold"))  # only as the one Bo reported


def test_one_decision_can_take_several_actions(mod):
    report = reported()
    decide(mod, report, "mute", "hide")
    assert logged() == ["hide", "mute"]
    assert {entry.report_id for entry in AuditEntry.objects.all()} == {report.pk}


def test_a_decision_is_carried_out_whole_or_not_at_all(mod):
    report = reported()
    assert "taken" in refusal(mod, report, "hide", "ban", "rename", new_name="ADA")
    assert not ChatMessage.objects.get().hidden and Report.objects.get().is_open
    assert not Sanction.objects.exists() and not Notice.objects.exists()


@pytest.mark.parametrize(
    ("actions", "fields", "error"),
    [
        ((), {}, "Choose what to do."),
        (("dismiss", "warn"), {}, "cannot be done together"),
        (("mute", "ban"), {}, "cannot be done together"),
        (("mute",), {"span": ""}, "Choose how long"),
        (("suspend",), {"span": "-1"}, "valid choice"),
        (("warn",), {"reason": "x" * 501}, "at most 500"),
        (("flog",), {}, "valid choice"),
        (("annul",), {}, "cannot be done now"),
        (("appoint",), {}, "cannot be done now"),
        (("reset_link",), {}, "cannot be done now"),
    ],
)
def test_a_muddled_decision_is_refused(mod, actions, fields, error):
    assert error in refusal(mod, reported(), *actions, **fields)


def test_a_refused_form_keeps_what_was_typed(mod):
    report = reported()
    page = mod.post(page_of(report, "decide"), form_for(mod, report, "rename", new_name="Ada")).text
    assert REASON in page and 'value="rename" checked' in page and 'value="Ada"' in page


def test_a_double_press_acts_once(mod):
    form = form_for(mod, user("Bo"), "warn")
    assert [mod.post(page_of(user("Bo"), "decide"), form).status_code for _ in "12"] == [302, 302]
    assert logged() == ["warn"]


def test_a_moderator_who_was_overtaken_must_look_again(mod, browser_of):
    bo = user("Bo")
    seen = form_for(mod, bo)["seen"]
    decide(browser_of(moderator("Reeve").username), bo, "mute")
    assert "Another decision" in refusal(mod, bo, "warn", seen=seen)
    decide(mod, bo, "warn")


@pytest.mark.parametrize("from_report", [True, False])
def test_one_decision_answers_every_report_of_a_message(mod, from_report):
    table = start_table(3)
    first, message = reported(table=table), ChatMessage.objects.get()
    reports.report_message(user("Cy"), message, "spam")
    second, unrelated = Report.objects.latest("pk"), reported("Another", table)
    decide(mod, first if from_report else message, "hide")
    assert list(Report.objects.filter(status="open")) == [unrelated]
    assert notices_of("Ada") == notices_of("Cy") == [("handled", "")]
    assert offered(mod, second) == set()
    assert [entry.action for entry in mod.get(page_of(second)).context["outcome"]] == ["hide"]


def test_a_dismissal_is_explained_to_the_reporter_alone(mod, ada):
    decide(mod, reported(), "dismiss")
    assert Report.objects.get().status == "dismissed"
    assert "No action was taken." in ada.get(reverse("account_status")).text
    assert notices_of("Bo") == []


def test_a_closed_report_takes_no_more_decisions(mod):
    report = reported()
    decide(mod, report, "dismiss")
    assert "cannot be done now" in refusal(mod, report, "ban")


def test_no_code_can_change_the_audit_log(mod):
    decide(mod, user("Bo"), "warn")
    entries, before = AuditEntry.objects, list(AuditEntry.objects.values())
    entry = entries.get()
    entry.reason = "Something else"
    for change in (
        entry.save,
        entry.delete,
        entries.all().delete,
        lambda: entries.update(reason=""),
        lambda: AuditEntry._base_manager.update(reason=""),
        lambda: entries.bulk_create([entry]),
    ):
        with pytest.raises(Indelible):
            change()
    assert list(entries.values()) == before


def test_the_audit_log_outlives_both_accounts(mod, browser_of):
    decide(mod, user("Bo"), "ban")
    before = list(AuditEntry.objects.values())
    user("Bo").delete()
    moderator().delete()
    assert list(AuditEntry.objects.values()) == before
    reeve = browser_of(moderator("Reeve").username)
    found = reeve.get(reverse("admin:games_auditentry_changelist"), {"q": "bo warden"})
    assert REASON in found.text
    assert "Warden" in reeve.get(page_of(AuditEntry.objects.get())).text
