"""Reporters and moderators that meet on PostgreSQL."""

from functools import partial

import pytest
from django.core.exceptions import ValidationError

from games.models import Action, AuditEntry, Report
from games.moderation import decisions, reports
from games.moderation.cases import Case
from games.moderation.measures import Decision
from tests.moderation.cases import REASON, moderator, notices_of, reported, say
from tests.stack.test_races import at_once
from tests.tables import start_table, user

pytestmark = [pytest.mark.stack, pytest.mark.django_db(transaction=True)]


def test_two_presses_at_once_make_one_report():
    message = say(start_table(), "Bo", "You toad")
    for press in (
        partial(reports.report_message, user("Ada"), message, "abuse"),
        partial(reports.report_player, user("Ada"), user("Bo"), None, "abuse"),
    ):
        at_once(Report, press, press)
    assert Report.objects.count() == 2


def test_of_two_moderators_at_one_report_only_the_first_acts():
    def decide(warden, action):
        try:
            decisions.decide(warden, case, Decision(frozenset([action]), REASON, seen=0))
        except ValidationError as error:
            return error.code

    case = Case.of_report(reported())
    ban = partial(decide, moderator(), Action.BAN)
    dismiss = partial(decide, moderator("Reeve"), Action.DISMISS)
    assert set(at_once(AuditEntry, ban, dismiss)) == {None, "overtaken"}
    assert AuditEntry.objects.count() == len(notices_of("Ada")) == 1
