"""Whole matches through the database, with the inbox and the outbox kept in step."""

from datetime import timedelta
from random import Random

import pytest
from django.db import IntegrityError

from games import bots, tasks
from games.bots.outlook import nearer
from games.engine import commands as c
from games.engine import replay
from games.history import inbox
from games.matches import outages, play, turn_reminders
from games.matches.settlement import settle
from games.models import Notification, Presence
from games.notifications import in_site
from games.referee import Instruct, Vote
from tests.positions import JUNK, discard
from tests.tables import NAMES, Table, open_table, table_with, user

pytestmark = pytest.mark.usefixtures("db", "clock")

DAY = timedelta(days=1)


def outbox(clock):
    rows = Notification.objects.order_by("due_at", "user")
    return [(row.user.username, row.kind, row.due_at - clock.start) for row in rows]


def waiting_for():
    return [name for name in NAMES[:4] if inbox.awaiting(user(name)).exists()]


@pytest.mark.parametrize(
    ("victory", "figure"), [("first_to", 2), ("lowest_score", 2), ("race_to", 150)]
)
def test_four_who_are_never_online_together_finish_a_match(clock, victory, figure):
    table = Table(open_table(4, turn_hours=24, victory=victory, victory_figure=figure).id)
    rng = Random(0)
    while table.match.status == "playing":
        clock.advance(hours=5)
        tasks.advance(table.id)  # which deals the next game
        for name in waiting_for()[:1]:
            seat = NAMES.index(name)
            while inbox.awaiting(user(name)).exists():
                table.play(seat, bots.choose(table.view(seat), rng))
            if not (view := table.view(seat)).ending:
                table.play(seat, Instruct(wanted=nearer(view.hand, view.rules.deck)))

    settle(table.id)
    match, types = table.match, table.event_types()
    assert (match.ending, match.ended_at - match.started_at > 2 * DAY) == ("victory", True)
    assert types.count("game_won") >= 2 and "claimed" in types
    assert not {"timed_out", "stood_in", "readied"} & set(types) and not Presence.objects.exists()
    assert replay([row.event() for row in match.events.order_by("sequence")]) == table.state
    assert [row[:2] for row in outbox(clock)] == [(name, "ended") for name in NAMES[:4]]


def test_a_move_writes_the_next_players_notifications_and_removes_its_own(clock):
    table = table_with(*JUNK, top="B6", turn_hours=24).play(0, c.Draw())
    assert outbox(clock) == [("Ada", "turn", 0 * DAY), ("Ada", "deadline", 0.8 * DAY)]
    clock.now += DAY / 2
    table.play(0, discard("B6"))
    assert outbox(clock) == [("Bo", "turn", 0.5 * DAY), ("Bo", "deadline", 1.3 * DAY)]
    assert waiting_for() == ["Bo"] and inbox.awaiting(user("Bo")).get().due_at == clock.now + DAY


def test_a_move_and_its_notifications_are_stored_together_or_not_at_all(clock, monkeypatch):
    def fail(*arguments):
        raise IntegrityError

    table = table_with(*JUNK, top="B6", turn_hours=24).play(0, c.Draw())
    before = table.state, outbox(clock)
    monkeypatch.setattr(turn_reminders.outbox, "awaited", fail)
    with pytest.raises(IntegrityError):
        table.play(0, discard("B6"))
    assert (table.state, outbox(clock)) == before


def test_a_window_waits_in_the_inboxes_of_those_who_asked():
    table = table_with(*JUNK, top="B6", turn_hours=24)
    table.play(1, Instruct(ask=True)).play(2, Instruct(ask=True)).play(0, c.Draw(), discard("B6"))
    assert waiting_for() == ["Bo", "Cy"]
    table.play(1, c.Pass())
    assert waiting_for() == ["Cy"]
    table.play(2, c.Pass())
    assert waiting_for() == ["Bo"]


def test_a_deadline_task_that_comes_early_twice_or_after_the_move_does_nothing(clock):
    table = table_with(*JUNK, top="B6 B9", turn_hours=72)

    def timeouts_after(days):
        clock.now += days * DAY
        tasks.advance(table.id), tasks.advance(table.id)
        return table.event_types().count("timed_out")

    assert (timeouts_after(2.5), timeouts_after(0.5)) == (0, 1)
    assert timeouts_after(2.5) == 1
    table.play(1, c.Draw(), discard("B9"))
    revision = table.match.revision
    assert timeouts_after(0.5) == 1 and table.match.revision == revision


def test_an_outage_moves_the_inbox_and_the_reminder_with_the_deadline(clock):
    table = table_with(*JUNK, turn_hours=24)
    outages.beat()
    clock.now += 2 * DAY
    outages.beat()
    assert inbox.awaiting(user("Ada")).get().due_at == table.match.deadline == clock.start + 3 * DAY
    assert outbox(clock)[-1] == ("Ada", "deadline", 2.8 * DAY)


def test_adjourning_fills_the_inbox_and_resuming_empties_it(clock):
    table = table_with(*JUNK[:2], bots=1)
    assert (waiting_for(), outbox(clock)) == ([], [])
    match = table.play(0, Vote(72)).match
    assert (match.pace, match.rules.claims, waiting_for()) == ("correspondence", "sealed", ["Ada"])
    match = table.play(0, Vote(0)).match
    assert (match.pace, match.rules.claims, waiting_for(), outbox(clock)) == (
        "live",
        "race",
        [],
        [],
    )


def test_no_task_is_left_to_wait_for_hours(monkeypatch, django_capture_on_commit_callbacks):
    table = table_with(*JUNK, top="B6", turn_hours=24).play(1, Instruct(ask=True))
    timers = []
    monkeypatch.setattr("games.background.wake", lambda *timer: timers.append(timer))
    with django_capture_on_commit_callbacks(execute=True) as committed:
        table.play(0, c.Draw(), discard("B6"))
    assert committed and table.state.window_open
    assert [timer for timer in timers if timer[0] > 600] == []


@pytest.mark.parametrize(("rated", "told"), [(False, ["turn"]), (True, ["turn", "deadline"])])
def test_someone_whom_a_bot_stands_in_for_is_told_and_keeps_it_in_their_inbox(clock, rated, told):
    table = table_with(*JUNK, turn_hours=24, rated=rated)
    play.call(table.id, c.StandIn(2))
    assert waiting_for() == ["Ada", "Cy"]
    assert [kind for name, kind, _ in outbox(clock) if name == "Cy"] == told
    assert in_site.recent(user("Cy"))[0].headline == "A bot is playing for you until you come back"
    table.play(2, c.Return())
    assert waiting_for() == ["Ada"]
