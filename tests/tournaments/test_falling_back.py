"""Putting a night right after the Wi-Fi has failed."""

import pytest

from games.engine import commands as c
from games.matches import outages, play
from games.matches.settlement import settle
from games.models import AuditEntry, Match, Placing, RatingChange, RealTable, Tally
from games.models.series import EVERY_TABLE
from games.tournaments import (
    falling_back,
    organising,
    real_tables,
    running,
    stopping,
)
from tests.tables import refusal, user
from tests.tournaments.evenings import (
    in_play,
    names_at,
    player,
    seen,
    started,
    totals,
    wait,
    win,
)
from tests.tournaments.forms import as_, page
from tests.tournaments.real_cards import IN_ORDER, address, after, places, send, sitting, with_cards

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_one_table_is_turned_while_the_clocks_are_stopped():
    night = started(8)
    first, second = in_play(night)
    seated = [seat.user for seat in first.match.seats.all()]
    stopping.stop(night.id), running.run(night.id)
    for _ in range(2):
        falling_back.turn(night.id, [first.id], user("Ada"))
    settle(first.id)
    table = RealTable.objects.get()
    assert (sitting(table), places(table)) == (seated, [None] * 4)
    assert Match.objects.get(pk=first.id).is_void
    assert [each.id for each in in_play(night)] == [second.id]
    assert (
        as_(seated[0])
        .get(f"/tables/{first.id}/tournament/")
        .url.startswith(night.get_absolute_url())
    )


def abandon(table):
    for seat in range(4):
        play.call(table.id, c.StandIn(seat))
    play.call(table.id, c.Abandon()), settle(table.id)


def test_an_organiser_cannot_undo_the_ratings_of_a_match_that_someone_finished():
    night = started(8, options={"rated": True})
    whole, with_a_leaver = in_play(night)
    with_a_leaver.play(0, c.Resign())
    win(whole), win(with_a_leaver, names_at(with_a_leaver)[1])
    falling_back.turn(night.id, [whole.id, with_a_leaver.id], user("Ada"))
    assert [table.is_real for table in seen(night).tables] == [False, True]
    assert RatingChange.objects.count() == 8
    assert not Match.objects.exclude(annulled_at=None).exists()


def test_nor_their_own_resignation_from_a_rated_match_that_is_still_in_play():
    night = started(4, options={"rated": True})
    (table,) = in_play(night)
    table.play(0, c.Resign())
    falling_back.turn(night.id, [table.id], table.user(0))
    settle(table.id)
    assert seen(night).tables[0].is_real
    assert (table.match.status, table.match.annulled_at) == ("over", None)
    assert RatingChange.objects.get(seat__user=table.user(0)).delta < 0


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_round_that_the_server_slept_through_is_entered_and_the_next_one_waits(clock, has_ended):
    night = started(4)
    (table,) = in_play(night)
    outages.beat(), clock.advance(hours=12), outages.beat()
    if has_ended:
        abandon(table), running.run(night.id)
    assert seen(night).tournament.is_over == has_ended
    falling_back.turn(night.id, [table.id], user("Ada"))
    send(RealTable.objects.get(), user("Ada"), IN_ORDER)
    assert "It starts when the organiser says." in page(night, user("Ada")).text()


def test_a_night_that_ran_on_and_ended_with_the_wifi_down_is_put_right_next_morning(clock):
    night = started(4, options={"rated": True}, round_count=3, has_final=False)
    (first,) = in_play(night)
    abandon(first), night.entries.update(status="present"), wait(night, clock)
    (second,) = in_play(night)
    abandon(second), running.run(night.id)
    assert after(night, clock, minutes=31).cut_short == "too_few"

    clock.advance(hours=12)
    rounds = list(night.rounds.all())
    assert refusal(falling_back.take_back, night.id, rounds[0].pk, user("Ada"))
    for _ in range(2):
        falling_back.take_back(night.id, rounds[1].pk, user("Ada"))
    onward = as_(player(0)).get(f"/tables/{second.id}/tournament/").url
    assert onward.startswith(night.get_absolute_url())
    falling_back.turn(night.id, [first.id], user("Ada"))
    falling_back.set_real_tables(night.id, EVERY_TABLE)
    assert not (RatingChange.objects.exists() or Tally.objects.exists())
    logged = AuditEntry.objects.order_by("pk").values_list("action", flat=True)
    assert list(logged) == ["take_back_round", "turn_to_real"]
    assert not after(night, clock, hours=8).is_over
    for number in (1, 2, 3):
        organising.start_round(night.id, number), running.run(night.id)
        table = RealTable.objects.get(round__number=number)
        send(table, user("Ada"), [int(each.username[-1]) + 1 for each in sitting(table)])
    assert (seen(night).tournament.is_over, night.cut_short) == (True, "")
    assert list(totals(night).values()) == [300, 200, 100, 0]
    clock.advance(days=3, seconds=1)
    assert refusal(falling_back.take_back, night.id, table.round_id, user("Ada"))


def test_two_who_sat_at_each_others_tables_are_swapped_and_an_old_page_places_nobody():
    _, table = with_cards(8)
    leaver, comer = (Placing.objects.get(table=n, position=0).entry_id for n in (1, 2))
    old = {f"place_{seat.entry_id}": 1 for seat in real_tables.seats_of(table)}
    for _ in range(2):
        as_(user("Ada")).post(address(table), {"leaver": leaver, "comer": comer})
    assert [Placing.objects.get(table=n, position=0).entry_id for n in (1, 2)] == [comer, leaver]
    assert "Choose a place." in as_(user("Ada")).post(address(table), old).text
