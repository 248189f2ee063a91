"""Writers that meet on PostgreSQL, each with its own thread and connection."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial
from unittest.mock import Mock

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from accounts.models import Block, Friendship, User
from games.engine import ClaimMode, Refused, parse_card
from games.engine import commands as c
from games.live.statement import BatchWriter
from games.matches import outages, presence, settlement, store
from games.matches.play import submit
from games.models import Match, Pulse
from games.people import blocking, deletion, friends
from games.referee import Reflex
from games.rooms import waiting
from tests.live_site import eventually
from tests.positions import JUNK, NEARLY, discard
from tests.tables import PASSWORD, open_table, start_table, table_with, user

pytestmark = [
    pytest.mark.stack,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("clock"),
]

EIGHT_HANDS = (
    NEARLY,
    *JUNK,
    "H3 H8 D2 E9 O10",
    "H4 H9 D4 E10 O2",
    "H5 H10 D5 E2 O3",
    "H6 D8 D9 E3 O4",
)
RIVALS = range(1, 8)

# Other test workers have databases on the same server.
_BLOCKED = """
    SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE NOT granted AND datname = current_database()
"""


def at_once(model, *calls):
    """Run the calls so that they must collide, and return each one's result or refusal.

    The model's table can be read but not written until PostgreSQL reports every call as blocked.
    So all have read what they can before any has written.
    """

    def attempt(call):
        try:
            return call()
        except Refused as refused:
            return refused.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        with transaction.atomic(), connection.cursor() as cursor:

            def blocked():
                cursor.execute("SELECT pg_stat_clear_snapshot()")  # else kept for the transaction
                cursor.execute(_BLOCKED)
                return cursor.fetchone()[0]

            cursor.execute(f"LOCK TABLE {model._meta.db_table} IN EXCLUSIVE MODE")
            attempts = [threads.submit(attempt, call) for call in calls]
            eventually(lambda: blocked() == len(calls))
        return [each.result() for each in attempts]


def seven_claims(table, clock):
    """Seat 0 discards B9 and all its rivals claim it. Seat 5 is the quickest."""
    table.play(0, c.Draw(), discard("B9"))
    clock.advance(700)
    reflexes = {seat: Reflex(400 + 30 * abs(seat - 5), 50) for seat in RIVALS}
    claims = [
        partial(submit, table.id, seat, table.order(c.Claim()), reflex=reflexes[seat])
        for seat in RIVALS
    ]
    return dict(zip(RIVALS, at_once(Match, *claims), strict=True))


def holders(table, card="B9"):
    return [s for s, player in enumerate(table.state.players) if parse_card(card) in player.hand]


def test_seven_claims_with_nobody_to_wait_for_go_to_the_first_stored(clock):
    table = table_with(*EIGHT_HANDS, top="B9")
    outcomes = seven_claims(table, clock)
    (winner,) = holders(table)
    assert outcomes == {seat: None if seat == winner else "too_late" for seat in RIVALS}
    assert table.event_types().count("claimed") == 1


def test_seven_claims_from_connected_players_go_to_the_quickest(clock):
    table = table_with(*EIGHT_HANDS, top="B9")
    for seat in table.match.seats.all():
        presence.renew(seat, f"socket-{seat.position}", 50)
    assert seven_claims(table, clock) == dict.fromkeys(RIVALS)
    assert holders(table) == [5]
    assert table.event_types().count("claimed") == 1


def test_seven_sealed_claims_go_to_the_nearest_clockwise(clock):
    table = table_with(*EIGHT_HANDS, top="B9", claims=ClaimMode.SEALED, window_seconds=10)
    assert seven_claims(table, clock) == dict.fromkeys(RIVALS)
    assert holders(table) == [1]
    assert table.event_types().count("claimed") == 1


@pytest.mark.parametrize(("second_id", "refusals"), [("first", []), ("second", ["stale"])])
def test_a_double_click_draws_one_card(second_id, refusals):
    table = table_with(*JUNK[:2])
    clicks = [table.order(c.Draw(), id=order_id) for order_id in ("first", second_id)]
    outcomes = at_once(Match, *(partial(submit, table.id, 0, click) for click in clicks))
    assert [outcome for outcome in outcomes if outcome] == refusals
    assert (len(table.state.players[0].hand), table.event_types()) == (6, ["drew"])


def test_eight_players_ready_at_once_start_one_game():
    table = table_with(*EIGHT_HANDS, top="B6").play(0, c.Draw(), c.Declare())
    ready = [partial(submit, table.id, seat, table.order(c.Ready())) for seat in range(8)]
    assert at_once(Match, *ready) == [None] * 8
    assert (table.state.deals, table.event_types().count("dealt")) == (2, 1)


def test_two_people_cannot_take_the_last_seat():
    match = open_table(people=2, seat_count=3)
    rivals = [user("Cy"), user("Dee")]
    outcomes = at_once(Match, *(partial(waiting.join, match.id, rival) for rival in rivals))
    assert set(outcomes) == {None, "table_full"}
    assert match.names == ["Ada", "Bo", rivals[outcomes.index(None)].username]


def test_two_presses_of_start_deal_once():
    match = open_table()
    start = partial(waiting.start, match.id, match.host)
    assert set(at_once(Match, start, start)) == {None, "table_started"}
    assert match.events.filter(type="dealt").count() == 1


def test_two_settlements_at_once_score_the_match_once(monkeypatch):
    table = start_table().play(0, c.Resign())
    standings = Mock(wraps=settlement.standings)
    monkeypatch.setattr(settlement, "standings", standings)
    settle = partial(settlement.settle, table.id)
    at_once(Match, settle, settle)
    assert standings.call_count == 1
    assert [seat.place for seat in table.match.seats.all()] == [2, 1]


def test_two_servers_back_from_an_outage_give_the_time_back_once(clock):
    table = start_table()
    outages.beat()
    deadline = table.match.deadline
    clock.advance(minutes=5)
    at_once(Pulse, outages.beat, outages.beat)
    assert table.match.deadline == deadline + timedelta(minutes=5)


def test_two_sign_ups_with_one_folded_name_make_one_account():
    sign_ups = [
        partial(Client().post, reverse("account_signup"), {"username": name, "password1": PASSWORD})
        for name in ("Ñandú", "ñANDÚ")
    ]
    refused, welcomed = sorted(at_once(User, *sign_ups), key=lambda page: page.status_code)
    assert (refused.status_code, welcomed.status_code) == (200, 302)
    assert "That name is taken." in refused.text
    assert User.objects.count() == 1


def test_two_who_ask_each_other_at_once_are_friends():
    ada, bo = user("Ada"), user("Bo")
    at_once(Friendship, partial(friends.ask, ada, bo), partial(friends.ask, bo, ada))
    assert Friendship.objects.get().accepted


def test_a_friend_request_cannot_slip_past_a_block():
    ada, bo = user("Ada"), user("Bo")
    at_once(Friendship, partial(friends.ask, bo, ada), partial(blocking.block, ada, bo))
    assert (Block.objects.count(), Friendship.objects.count()) == (1, 0)


def test_the_last_two_superusers_cannot_both_leave():
    admins = (user(name, is_superuser=True, is_staff=True) for name in ("Ada", "Bo"))
    leave = [partial(deletion.delete_account, admin) for admin in admins]
    assert set(at_once(User, *leave)) == {None, "last_superuser"}
    assert User.objects.count() == 1


def test_a_batch_passes_over_a_locked_or_outdated_match_and_stores_the_rest():
    def drawn(table):
        before = store.read(table.id, 0)
        referee = before.referee_at(before.moved_at)
        referee.receive(0, table.order(c.Draw()))
        return before.followed_by(referee)

    async def write(versions):
        with closing(BatchWriter()) as writer:
            return await writer.store(versions)

    locked, outdated, free = tables = [table_with(*JUNK) for _ in range(3)]
    versions = [drawn(table) for table in tables]
    outdated.play(1, c.Resign())
    with transaction.atomic():
        Match.objects.select_for_update().get(pk=locked.id)
        assert asyncio.run(write(versions)) == {free.id}
    assert [table.event_types() for table in tables] == [[], ["resigned"], ["drew"]]
