"""Who sits at a table with real cards, and when its result counts."""

import csv
from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from games.models import AuditEntry, Placing, RatingChange, RealTable, Tally
from games.models.series import EVERY_TABLE
from games.people import calls
from games.tournaments import (
    by_name,
    entering,
    falling_back,
    in_person,
    organising,
    real_tables,
    running,
    seating,
)
from tests.api.programs import Program
from tests.moderation.cases import moderator
from tests.tables import refusal, user
from tests.tournaments.evenings import (
    announced,
    in_play,
    player,
    seen,
    totals,
    wait,
    win,
)
from tests.tournaments.forms import Tab, as_, page
from tests.tournaments.real_cards import (
    IN_ORDER,
    ONE_ROUND,
    REVERSED,
    address,
    after,
    places,
    send,
    sitting,
    with_cards,
)
from tests.tournaments.recount import as_shown, recount

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.mark.parametrize(("without", "real"), [(0, 0), (1, 1), (2, 1), (5, 2), (14, 4)])
def test_people_with_no_phone_sit_only_at_real_tables_and_the_others_take_turns(
    without, real, monkeypatch
):
    monkeypatch.setattr(seating, "_SWAPS", 1000)
    rng, turns, earlier = Random(1), Counter(), []
    for _ in range(4):
        cards = seating.Cards(0, range(without), turns=turns)
        tables, count = seating.seat(range(14), 4, earlier, rng, cards=cards)
        at_cards = [each for table in tables[:count] for each in table]
        assert count == real
        assert set(range(without)) <= set(at_cards)
        turns.update(at_cards)
        earlier += tables
    shares = [turns[each] for each in range(without, 14)] or [0]
    assert max(shares) - min(shares) <= 1


def test_a_blocked_pair_with_no_phones_is_given_a_second_real_table():
    cards = seating.Cards(0, {0, 1})
    tables, real = seating.seat(range(12), 4, [], Random(1), [(0, 1)], cards=cards)
    assert real == 2
    assert [len({0, 1} & set(table)) for table in tables] == [1, 1, 0]


def next_round(night):
    organising.start_round(night.id, night.rounds.count() + 1), running.run(night.id)
    tables = seen(night).tables
    return [{each.name for each in table.entries} for table in tables if table.is_real]


def finish_round(night):
    for table in in_play(night):
        win(table)
    for table in real_tables.owed(night):
        send(table, user("Ada"), [2 if each else 1 for each in sitting(table)])


def say(night, number, answer):
    as_(player(number)).post(f"{night.get_absolute_url()}enter/", {"in_person": answer})


def test_a_real_table_is_filled_only_with_people_who_are_known_to_be_there():
    night = announced(5, round_count=3)
    assert not page(night, player(0)).page.xpath("//*[@id='here']")
    by_name.add(night.id, ["Nan"])
    assert "Are you here in person?" in page(night, player(0)).text()
    console = Tab(user("Ada"), f"{night.get_absolute_url()}organise/")
    assert "Nan ✎ has nobody to sit with" in console.text("//*[@id='in-person']")
    assert next_round(night) == []
    finish_round(night), say(night, 3, "yes"), say(night, 0, "no"), say(night, 1, "no")
    assert next_round(night) == [{"Nan", "Player 3"}]
    finish_round(night), falling_back.set_real_tables(night.id, EVERY_TABLE)
    assert next_round(night) == [{"Nan", "Player 2", "Player 3", "Player 4"}]
    assert Placing.objects.filter(round__number=3).count() == 6


def test_an_organiser_who_plays_is_taken_to_be_there():
    night = announced(0)
    entering.enter(night.id, user("Ada")), by_name.add(night.id, ["Nan", "Pop", "Gran"])
    assert next_round(night) == [{"Ada", "Nan", "Pop", "Gran"}]


def test_there_is_no_final_between_someone_with_no_phone_and_someone_elsewhere():
    night = announced(2, round_count=1)
    by_name.add(night.id, ["Nan", "Pop"]), say(night, 0, "no"), say(night, 1, "no")
    next_round(night), finish_round(night), next_round(night)
    assert (night.rounds.count(), night.cut_short) == (1, "apart")
    assert night.entries.get(rank=1).user == player(0)


@pytest.mark.parametrize(("asked_for", "tables"), [(0, 2), (1, 1)])
def test_a_table_full_of_people_with_no_phone_is_mixed_unless_there_is_one_box(asked_for, tables):
    night, names = announced(4, real_table_count=asked_for), {"Nan", "Pop", "Gran", "Tom"}
    by_name.add(night.id, names), in_person.vouch(night.id)
    assert next_round(night) == [names]
    finish_round(night)
    assert [len(table & names) for table in next_round(night)] == [4 // tables] * tables


def test_a_mixed_night_shares_its_standings_and_only_its_matches_are_rated(clock):
    night = announced(7, {"rated": True}, round_count=1)
    by_name.add(night.id, ["=Zoë <b>"]), in_person.vouch(night.id)
    organising.start_round(night.id, 1), running.run(night.id)
    table, (online,) = RealTable.objects.get(), in_play(night)
    people = sitting(table)
    someone = next(filter(None, people))
    assert "Sit at table 1" in page(night, someone).text("//*[@id='next-step']")
    assert "=Zoë <b> ✎" in page(night, someone).text("//*[@id='next-step']")
    assert [(k.match_id, k.real_table_id) for k in calls.of([someone.pk])[someone.pk]] == [
        ("", table.id)
    ]
    win(online)
    assert after(night, clock, minutes=40).rounds.count() == 1
    send(table, user("Ada"), [2 if each else 1 for each in people])
    wait(night, clock)
    final = RealTable.objects.get(round__is_final=True)
    send(final, user("Ada"), [2 if each else 1 for each in sitting(final)])

    assert seen(night).podium[0].entry.name == "=Zoë <b>"
    assert as_shown(seen(night)) == recount(night)
    assert (RatingChange.objects.count(), Tally.objects.count()) == (4, 4)
    file = as_(someone).get(f"{night.get_absolute_url()}standings.csv").text
    first = next(csv.DictReader(file.splitlines()))
    marks = (first["player"], first["entered_by_hand"], first["entered_by_name"])
    assert marks == ("'=Zoë <b>", "round 1 | final", "1")
    assert "100*" in page(night, someone).text("//*[@id='ranking']")
    told = Program("Ada").read(f"tournaments/{night.id}")["players"][0]
    assert [each["table_id"] for each in told["results"]] == [table.id, final.id]


def test_a_submission_counts_once_a_second_player_agrees_or_nobody_has_disagreed(clock):
    night, table = with_cards(8)
    other = RealTable.objects.get(number=2)
    a, b, *_ = sitting(table)
    assert refusal(real_tables.send_in, other.id, a, IN_ORDER) == "not_at_table"
    send(other, sitting(other)[0], [1, 1, 2, None])
    send(table, a, IN_ORDER), send(table, a, IN_ORDER)
    assert places(table) == [None] * 4
    real_tables.send_in(table.id, b, IN_ORDER, [3, 2, 1, 0])
    assert [(s.place, s.wins) for s in real_tables.seats_of(table)] == [
        (1, 3),
        (2, 2),
        (3, 1),
        (4, 0),
    ]
    after(night, clock, seconds=119)
    assert places(other) == [None] * 4
    after(night, clock, seconds=1)
    assert [round(totals(night)[each.username]) for each in sitting(other)] == [83, 83, 33, 0]


def test_differing_submissions_wait_for_the_organiser_who_has_the_last_word(clock):
    night, table = with_cards(**ONE_ROUND)
    a, b, third, _ = sitting(table)
    send(table, a, IN_ORDER), send(table, b, REVERSED), send(table, third, IN_ORDER)
    assert not after(night, clock, hours=2).is_over
    console = Tab(user("Ada"), f"{night.get_absolute_url()}organise/")
    assert "Players disagree" in console.text("//*[@id='owed']")
    tab = Tab(user("Ada"), address(table))
    (_, second) = tab.page.xpath("//*[contains(@class, 'submission')]//form")
    for _ in range(2):
        tab.client.post(address(table), dict(second.form_values()))
    assert places(table) == REVERSED
    assert AuditEntry.objects.get().action == "settle_result"
    assert refusal(real_tables.send_in, table.id, a, IN_ORDER) == "result_ruled"
    assert refusal(real_tables.send_in, table.id, user("Ada"), IN_ORDER) == "result_is_in"
    assert after(night, clock).is_over


def test_a_late_submission_from_an_earlier_round_changes_nothing_until_it_is_settled(clock):
    night, table = with_cards()
    send(table, user("Ada"), IN_ORDER), wait(night, clock)
    send(table, sitting(table)[3], REVERSED)
    assert places(table) == IN_ORDER
    assert [(each.round.number, each.is_disputed) for each in seen(night).owed] == [
        (1, True),
        (2, False),
    ]


def test_the_organiser_may_go_on_without_a_result_but_not_to_the_final(clock):
    night, table = with_cards()
    organising.start_round(night.id, 2), running.run(night.id)
    send(RealTable.objects.get(round__number=2), user("Ada"), IN_ORDER)
    assert refusal(organising.start_round, night.id, 3) == "results_owed"
    assert after(night, clock, minutes=20).rounds.count() == 2
    send(table, user("Ada"), IN_ORDER), wait(night, clock)
    assert night.rounds.last().is_final


@pytest.mark.parametrize("site_was_off", [False, True])
def test_results_can_wait_until_morning_and_then_nobody_is_dealt_in(clock, site_was_off):
    night, table = with_cards()
    evening = after(night, clock, minutes=20) and clock.now
    clock.advance(hours=12)
    if site_was_off:
        type(night).objects.give_back(evening, clock.now)
        type(night).objects.update(due_at=clock.now)
    assert not after(night, clock).is_over
    send(table, user("Ada"), IN_ORDER)
    assert "It starts when the organiser says." in page(night, user("Ada")).text()
    wait(night, clock)
    assert (night.cut_short, night.rounds.count(), len(seen(night).ranked)) == ("ended", 1, 4)


def test_a_result_that_never_comes_is_given_up_and_can_still_be_entered(clock):
    night, table = with_cards(**ONE_ROUND)
    wait(night, clock), wait(night, clock)
    assert night.is_over
    assert night.ended_at == table.round.ends_at + timedelta(days=3)
    assert refusal(real_tables.send_in, table.id, player(0), IN_ORDER) == "result_ruled"
    send(table, user("Ada"), IN_ORDER)
    assert night.entries.get(rank=1).user == sitting(table)[0]


def test_a_real_table_is_corrected_and_annulled_after_the_end():
    night, table = with_cards(**ONE_ROUND)
    send(table, user("Ada"), IN_ORDER)
    chosen = {f"place_{seat}": place for seat, place in enumerate(REVERSED)}
    tab = Tab(user("Ada"), f"{night.get_absolute_url()}results/{table.id}/")
    assert "Misread" in tab.send(reason="Misread", **chosen).text("//*[@id='corrections']")
    assert [seat.wins for seat in real_tables.seats_of(table)] == [0, 0, 0, 1]
    assert night.entries.get(rank=1).user == sitting(table)[3]

    annulling = {"action": "annul", "_selected_action": table.id, "reason": "Made up"}
    listed = as_(moderator()).post("/admin/games/realtable/", annulling, follow=True)
    assert "Annulled: " in listed.text
    assert not (seen(night).ranked or seen(night).corrections)
    assert refusal(real_tables.send_in, table.id, user("Ada"), IN_ORDER) == "match_stopped"
    assert [each.action for each in AuditEntry.objects.order_by("pk")] == [
        "correct_result",
        "annul",
    ]
    assert "Made up" in Tab(player(0), "/standing/").text()
