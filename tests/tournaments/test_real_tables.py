"""Tables with real cards, the people who have no phone, and putting a night right."""

import csv
from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from accounts.models import Block
from games.engine import commands as c
from games.matches import outages, play
from games.matches.settlement import settle
from games.models import AuditEntry, Match, Placing, RatingChange, RealTable, Tally
from games.models.series import EVERY_TABLE
from games.people import calls
from games.tournaments import (
    amending,
    by_name,
    entering,
    falling_back,
    in_person,
    organising,
    real_tables,
    running,
    seating,
    series,
    stopping,
)
from tests.api.programs import Program
from tests.clubs.founding import founded
from tests.clubs.nights import planned
from tests.moderation.cases import moderator
from tests.tables import refusal, sanction, user
from tests.tournaments.evenings import (
    announced,
    in_play,
    names_at,
    player,
    seen,
    started,
    totals,
    wait,
    win,
)
from tests.tournaments.forms import Tab, as_, made, page
from tests.tournaments.recount import as_shown, recount

pytestmark = pytest.mark.usefixtures("db", "clock")

ONE_ROUND = {"round_count": 1, "has_final": False}
IN_ORDER, REVERSED = [1, 2, 3, 4], [4, 3, 2, 1]


def with_cards(players=4, **choices):
    night = started(players, real_table_count=EVERY_TABLE, **choices)
    return night, RealTable.objects.get(number=1)


def sitting(table):
    return [seat.entry.user for seat in real_tables.seats_of(table)]


def places(table):
    return [seat.place for seat in real_tables.seats_of(table)]


def send(table, sender, order):
    real_tables.send_in(table.id, sender, order)
    running.run(table.round.tournament_id)


def after(night, clock, **span):
    clock.advance(**span)
    running.run(night.id)
    return seen(night).tournament


def address(table):
    return f"/tournaments/{table.round.tournament_id}/real/{table.id}/"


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


def verdicts(night, *names):
    return [each.verdict for each in by_name.add(night.id, names)]


def test_a_typed_name_passes_for_nobody_else():
    night = announced(1)
    user("Gus", is_staff=True)
    names = ("Ana", "ANA", "\u0410na", "Ana R", "player 0", "Gus", "Admin", "a\u200bb", "x" * 41)
    assert verdicts(night, *names) == [
        *("new", "twice", "alike", "new", "here", "reserved", "reserved", "no_name", "too_long")
    ]
    assert verdicts(night, "ana") == ["here"]
    assert refusal(by_name.add, night.id, [f"Name {n}" for n in range(198)]) == "tournament_full"
    assert [each.label for each in seen(night).entered] == ["Player 0", "Ana\xa0✎", "Ana R\xa0✎"]


def test_a_name_is_the_same_member_each_week_and_a_member_may_come_with_no_phone():
    club = founded("Bo", "Cy", "Di")
    Block.objects.create(blocker=user("Cy"), blocked=user("Ada"))
    sanction("Di", "ban")
    first, second = planned(club), planned(club)
    assert verdicts(first, "O’Neill", "Slip") == ["new", "new"]
    by_name.sit_out(first.id, first.entries.get(typed_name="Slip").pk)
    assert verdicts(second, "o'neill", "bo", "Cy", "Di") == [
        *("regular", "account", "shut_out", "shut_out")
    ]
    assert club.members.get(user=None).entries.count() == 2
    assert second.entries.get(no_phone=True).member == club.members.get(user=user("Bo"))
    entering.enter(second.id, user("Bo"))
    assert not second.entries.filter(no_phone=True).exists()


def test_a_pasted_list_is_shown_before_it_is_added_and_outlasts_an_edit():
    night = announced(0)
    path, ada = f"{night.get_absolute_url()}names/", as_(user("Ada"))
    rows = "".join(f"Name {n}\tname{n}@village.example\tpaid\r\n" for n in range(200))
    assert ada.post(path, {"names": rows}).context["count"] == 200
    shown = ada.post(path, {"names": "1. Ana ✅\n2. Bo\n3. ana"})
    assert (shown.context["understood"], night.entries.count()) == ("Ana\nBo\nana", 0)
    for _ in range(2):
        ada.post(path, {"names": "Ana\nBo\nRuiz, Ana", "checked": "on"})
    ada.post(path, {"names": "Cy"})
    amending.edit(night, type(night)(**night.plan | {"round_count": 3}), user("Ada"))
    organising.start_round(night.id, 1), running.run(night.id)
    seated = {seat.entry.name for seat in real_tables.seats_of(RealTable.objects.get())}
    assert seated == {"Ana", "Bo", "Ruiz, Ana", "Cy"}


def test_later_weeks_keep_real_cards(clock):
    start = f"{clock.now + timedelta(days=1):%Y-%m-%dT%H:%M}"
    night = made(real_table_count=str(EVERY_TABLE), weekly="on", starts_at=start)
    organising.end(night.id), running.run(night.id)
    assert series.latest(night.series).number == 2
    assert series.latest(night.series).is_all_real
