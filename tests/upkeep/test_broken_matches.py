import json
import re
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import IntegrityError, OperationalError
from django.urls import reverse

from games import tasks
from games.engine import Refusal, Refused
from games.engine import commands as c
from games.matches import holidays, jobs
from games.matches.breakdowns import passing_over_if_broken, set_aside_if_broken
from games.models import Breakdown, ChatMessage, Match, Notification
from games.people import deletion, export
from games.repair import checking
from games.rooms import attendance
from tests.moderation.cases import decide, logged, notices_of, offered, page_of, refusal, say
from tests.tables import start_table, user
from tests.upkeep import damage


@pytest.fixture(autouse=True)
def _stopped_database(db, clock):
    pass


def broken(clock, how=damage.snapshot, **options):
    table = start_table(**options)
    how(table)
    clock.now = table.match.deadline
    with pytest.raises((ValueError, IntegrityError), match=table.id):
        tasks.advance(table.id)
    return table


def unscored(how=damage.snapshot):
    table = start_table().play(0, c.Resign())
    how(table)
    with pytest.raises(ValueError, match=table.id):
        tasks.settle(table.id)
    return table


def test_broken_matches_rest_for_five_minutes_while_the_rest_are_swept(outbox, clock):
    sound = start_table()
    tables = [broken(clock), broken(clock, damage.stray_event), unscored()]
    assert set(Breakdown.objects.values_list("match", flat=True)) == {t.id for t in tables}
    outbox.clear()
    tasks.sweep()
    assert outbox.jobs == [(jobs.ADVANCE, sound.id)]
    clock.advance(minutes=5)
    tasks.sweep()
    assert {match_id for _, match_id in outbox.jobs} == {t.id for t in (sound, *tables)}


def test_failing_again_keeps_the_time_of_the_first_failure(clock):
    table, first = broken(clock), clock.now
    clock.advance(minutes=5)
    with suppress(ValueError):
        tasks.advance(table.id)
    row = Breakdown.objects.get()
    assert (row.since, row.retry_at) == (first, clock.now + timedelta(minutes=5))


def test_an_order_that_fails_is_reported_but_does_not_put_off_a_timeout(outbox, clock):
    table = start_table()
    with suppress(KeyError), set_aside_if_broken(table.id):
        raise KeyError
    clock.advance(seconds=30)
    tasks.sweep()
    assert Breakdown.objects.exists() and (jobs.ADVANCE, table.id) in outbox.jobs


@pytest.mark.parametrize("error", [OperationalError(), TimeoutError(), Refused(Refusal.MATCH_OVER)])
@pytest.mark.parametrize("guard", [set_aside_if_broken, passing_over_if_broken])
def test_an_outage_or_a_refusal_is_not_the_matchs_fault(guard, error):
    with pytest.raises(type(error)), guard(start_table().id):
        raise error
    assert not Breakdown.objects.exists()


def test_work_on_many_matches_can_pass_over_a_broken_one():
    table = start_table()
    damage.stray_event(table)
    with passing_over_if_broken(table.id):
        table.play(0, c.Resign())
    assert Breakdown.objects.get().error.startswith("IntegrityError at games/")


def test_a_match_that_moves_again_is_no_longer_reported(clock):
    table = broken(clock, damage.stray_event)
    tasks.sweep()
    assert Breakdown.objects.exists()
    table.match.events.filter(sequence__gt=table.match.sequence).delete()
    tasks.advance(table.id)
    tasks.sweep()
    assert not Breakdown.objects.exists()


def test_staff_are_told_but_never_the_errors_message(mod):
    sound, table = start_table(), start_table()
    assert "Broken" not in mod.get("/admin/").text
    with suppress(KeyError), set_aside_if_broken(table.id):
        raise KeyError("SWAP_HANDS")
    link = re.search(r'href="([^"]+)">Broken matches: 1<', mod.get("/admin/").text)[1]
    assert list(mod.get(link).context["cl"].result_list) == [table.match]
    page = mod.get(page_of(table.match)).text
    assert "KeyError" in page and "SWAP_HANDS" not in page
    assert offered(mod, table.match) - offered(mod, sound.match) == {"repair"}


@pytest.mark.parametrize("how", [damage.snapshot, damage.timing])
@pytest.mark.parametrize("hours", [0, 24])
def test_a_repaired_match_goes_on_with_its_time_given_back(how, hours, mod, clock):
    table = broken(clock, how, turn_hours=hours)
    revision = table.match.revision
    decide(mod, table.match, "repair")
    turn = timedelta(hours=hours) or timedelta(seconds=30)
    assert table.match.deadline == clock.now + turn
    assert table.match.revision > revision
    if hours:
        assert table.match.seats.get(position=table.state.awaited).due_at == clock.now + turn
    table.play(table.state.awaited, c.Draw())
    assert (table.event_types(), checking.fault_in(table.id)) == (["drew"], None)
    assert (logged(), Breakdown.objects.count()) == (["repair"], 0)


def test_a_repaired_match_is_scored(mod):
    table = unscored()
    decide(mod, table.match, "repair")
    tasks.settle(table.id)
    assert list(table.match.seats.values_list("place", flat=True)) == [2, 1]


@pytest.mark.parametrize("how", [damage.stray_event, damage.everything])
@pytest.mark.parametrize("hours", [0, 24])
def test_a_match_beyond_repair_can_be_aborted(how, hours, mod, clock):
    table = broken(clock, how, turn_hours=hours)
    stored = list(table.match.events.order_by("sequence").values())
    assert "cannot be repaired" in refusal(mod, table.match, "repair")
    assert mod.get(reverse("admin:games_matchevent_changelist")).status_code == 200
    decide(mod, table.match, "abort")
    tasks.settle(table.id)
    tasks.sweep()
    assert (table.match.ending, table.match.settled_at) == ("aborted", clock.now)
    assert list(table.match.events.order_by("sequence").values())[:-1] == stored
    assert [kind for kind, _ in notices_of("Ada")] == ["abort"]
    assert not Breakdown.objects.exists() and not table.match.seats.exclude(due_at=None)
    assert not Notification.objects.exclude(kind="ended").exists()


def test_a_match_that_cannot_be_scored_can_be_annulled(mod):
    table = unscored(damage.everything)
    decide(mod, table.match, "annul")
    tasks.settle(table.id)
    assert table.match.settled_at and table.match.is_void and not Breakdown.objects.exists()


@pytest.mark.parametrize("how", [damage.everything, damage.no_players])
def test_a_broken_match_takes_no_other_page_with_it(how, ada, clock):
    live, slow = start_table(), start_table(turn_hours=24)
    over = start_table().play(0, c.Resign())
    if slow.state.awaited:
        slow.run_out_the_clock(clock)
    for table in (live, slow, over):
        how(table)
    clock.advance(hours=23)
    assert user("Ada").notifications.filter(kind="deadline", due_at__lte=clock.now).exists()
    for page in ("lobby", "inbox", "matches"):
        assert ada.get(reverse(page)).status_code == 200
    assert ada.get(reverse("profile", args=[user("Ada").pk])).status_code == 200
    assert len(json.loads("".join(export.pieces(user("Ada"))))["matches"]) == 3

    own = ada.get(reverse("table", args=[slow.id]))
    assert own.status_code == 503 and "cannot be opened" in own.text
    assert Breakdown.objects.get().match_id == slow.id


def test_a_broken_match_keeps_nobody_from_taking_holiday_or_deleting_their_account():
    bad, sound = start_table(turn_hours=24), start_table(turn_hours=24)
    damage.snapshot(bad)
    holidays.switch(user("Ada"), on=True)
    assert sound.referee.timing.holidays[0]
    deletion.delete_account(user("Ada"))
    assert sound.match.ending == "resignation"
    assert not bad.match.seats.get(position=0).user
    assert Breakdown.objects.get().match_id == bad.id


def test_tidying_goes_on_past_a_chore_that_fails(clock, monkeypatch):
    table = start_table()
    say(table, "Ada", "Hello")
    damage.everything(table)
    monkeypatch.setattr(attendance, "clear_stale_rooms", lambda: Match().state())
    clock.advance(days=31)
    tasks.tidy()
    assert not ChatMessage.objects.exists()
