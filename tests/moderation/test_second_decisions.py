"""A different decision is no repeat, and a reason goes only to whom it was written for."""

import pytest
from django.test import Client

from games.engine import commands as c
from games.models import ChatMessage, Match, Report
from games.moderation import reports
from tests.accounts.steps import errors, sign_up
from tests.moderation.cases import (
    REASON,
    decide,
    form_for,
    logged,
    notices_of,
    page_of,
    reported,
    say,
)
from tests.tables import open_table, start_table, user


def from_open_tabs(mod, *decisions):
    """Every page is opened first. Then each is sent twice."""
    forms = [
        (page_of(row, "decide"), form_for(mod, row, do, **more)) for row, do, more in decisions
    ]
    for path, form in forms:
        assert [mod.post(path, form).status_code for _ in range(2)] == [302, 302]


def test_two_reported_lines_are_both_hidden(mod):
    table = start_table()
    from_open_tabs(mod, *((reported(text, table), "hide", {}) for text in ("Buy", "Sell")))
    assert not ChatMessage.objects.filter(hidden=False) and logged() == ["hide"] * 2


def test_so_are_two_lines_with_the_same_words(mod, clock):
    table, lines = start_table(), []
    for _ in range(2):
        lines.append(say(table, "Bo", "Buy"))
        clock.advance(seconds=5)
    from_open_tabs(mod, *((line, "hide", {}) for line in lines))
    assert ChatMessage.objects.filter(hidden=True).count() == 2


def test_two_matches_are_both_annulled(mod):
    for _ in range(2):
        match = start_table().play(0, c.Resign()).match
        reports.report_player(user("Ada"), user("Bo"), match, "cheating")
    from_open_tabs(mod, *((report, "annul", {}) for report in Report.objects.all()))
    assert not Match.objects.filter(annulled_at=None)


def test_a_longer_mute_and_a_corrected_name_take_effect(mod, clock):
    bo = user("Bo")
    mutes = [(bo, "mute", {"span": hours}) for hours in (1, 168)]
    from_open_tabs(mod, *mutes, *((bo, "rename", {"new_name": n}) for n in ("Tpyo", "Typo")))
    assert (bo.sanctions.in_force(clock.now).get().until - clock.now).days == 7
    bo.refresh_from_db()
    assert bo.username == "Typo" and logged() == ["mute", "mute", "rename", "rename"]


def test_the_offenders_reason_is_not_sent_to_the_table(mod):
    decide(mod, reported(table=start_table(3)), "suspend", "abort")
    assert notices_of("Bo") == [("suspend", REASON), ("abort", REASON)]
    assert notices_of("Cy") == [("abort", "")]
    assert REASON not in str(notices_of("Ada"))


def test_nor_is_the_hosts_or_their_title(mod):
    decide(mod, open_table(title="Toads"), "remove_title", "close_room")
    assert list(user("Bo").notices.values_list("reason", "detail")) == [("", "")]


def test_a_reason_about_the_match_alone_goes_to_everyone(mod):
    decide(mod, start_table().match, "abort")
    assert notices_of("Ada") == notices_of("Bo") == [("abort", REASON)]


@pytest.mark.parametrize("wanted", ["Toad’s", "TOAD'S", "T0ad’s"])
def test_a_removed_name_is_kept_from_everyone_for_a_year(mod, clock, wanted):
    decide(mod, user("Toad’s"), "rename", new_name="Frog")
    assert errors(sign_up(Client(), wanted)) == {"username"}
    clock.advance(days=366)
    assert sign_up(Client(), wanted).status_code == 302


def test_a_moderator_can_give_it_back(mod):
    toad = user("Toad")
    for name in ("Frog", "Toad"):
        decide(mod, toad, "rename", new_name=name)
    assert user("Toad") == toad


def test_the_page_of_a_barred_player_learns_that_the_ban_is_lifted(mod, browser_of):
    decide(mod, user("Bo"), "ban")
    bo, htmx = browser_of("Bo"), {"HX-Request": "true"}
    poll = f"/standing/?shown={bo.get('/standing/').context['state']}"
    assert f'hx-get="{poll}"' in bo.get("/standing/").text
    assert bo.get(poll, headers=htmx).status_code == 204
    decide(mod, user("Bo"), "unban")
    assert bo.get(poll, headers=htmx)["HX-Refresh"] == "true"


def test_a_result_learns_that_it_is_annulled(mod, ada):
    match, htmx = start_table().play(0, c.Resign()).match, {"HX-Request": "true"}
    poll = f"/matches/{match.id}/?shown=standing"
    assert f'hx-get="{poll}"' in ada.get(f"/matches/{match.id}/").text
    assert ada.get(poll, headers=htmx).status_code == 204
    decide(mod, match, "annul")
    assert ada.get(poll, headers=htmx)["HX-Refresh"] == "true"
