import hashlib

import pytest

from games import tasks
from games.engine import commands as c
from games.models import Match, Seat
from games.rooms import waiting
from tests.matches.playing import refusal
from tests.tables import Table, open_table, start_table, user


def seated(match):
    return {seat.position: seat.name for seat in Seat.objects.filter(match=match.id)}


def host_of(match):
    return Match.objects.get(pk=match.id).host.username


def test_the_host_takes_the_first_seat_and_nothing_is_dealt_yet():
    match = Table(open_table(1, seat_count=4).id).match
    assert (seated(match), match.status, match.snapshot) == ({0: "Ada"}, "waiting", None)


def test_one_person_hosts_five_waiting_tables_at_most():
    first, *_ = [open_table() for _ in range(5)]
    assert refusal(waiting.open_table, user("Ada"), Match()) == "too_many_tables"
    waiting.start(first.id, first.host)
    assert waiting.open_table(user("Ada"), Match()).host == user("Ada")


def test_a_table_that_could_never_start_is_not_opened():
    with pytest.raises(ValueError, match="ten cards"):
        open_table(1, seat_count=8, deck_highest=5)
    assert not Match.objects.exists()


def test_a_newcomer_takes_the_lowest_free_seat():
    match = open_table(3, seat_count=4)
    waiting.leave(match.id, user("Bo"))
    waiting.join(match.id, user("Dee"))
    assert seated(match) == {0: "Ada", 1: "Dee", 2: "Cy"}


def test_joining_twice_takes_one_seat_even_after_the_start():
    match = open_table(seat_count=3)
    waiting.join(match.id, user("Bo"))
    waiting.start(match.id, match.host)
    waiting.join(match.id, user("Bo"))
    assert seated(match) == {0: "Ada", 1: "Bo"}


def test_a_full_table_takes_neither_person_nor_bot():
    match = open_table()
    assert refusal(waiting.join, match.id, user("Cy")) == "table_full"
    assert refusal(waiting.add_bot, match.id, match.host) == "table_full"


def test_a_host_who_leaves_hands_over_to_a_person():
    match = open_table(1, bots=1, seat_count=3)
    waiting.join(match.id, user("Bo"))
    waiting.leave(match.id, user("Ada"))
    assert host_of(match) == "Bo"
    assert refusal(waiting.start, match.id, user("Ada")) == "not_host"


def test_another_player_or_a_stranger_who_leaves_changes_no_host():
    match = open_table(3)
    waiting.leave(match.id, user("Bo"))
    waiting.leave(match.id, user("Hal"))
    assert (host_of(match), seated(match)) == ("Ada", {0: "Ada", 2: "Cy"})


def test_a_table_left_to_bots_is_cleared_away():
    match = open_table(1, bots=2)
    waiting.leave(match.id, match.host)
    assert not Match.objects.exists() and not Seat.objects.exists()


def test_a_deleted_host_loses_the_seat_and_the_table():
    match = open_table(3)
    user("Ada").delete()
    waiting.start(match.id, user("Bo"))
    assert (host_of(match), seated(match)) == ("Bo", {0: "Bo", 1: "Cy"})


def test_a_deleted_player_frees_the_seat():
    match = open_table()
    user("Bo").delete()
    waiting.join(match.id, user("Cy"))
    assert seated(match) == {0: "Ada", 1: "Cy"}


def test_nobody_joins_a_table_whose_only_person_was_deleted():
    match = open_table(1, bots=1, seat_count=3)
    user("Ada").delete()
    assert refusal(waiting.join, match.id, user("Bo")) == "table_gone"


def test_tidying_mends_waiting_tables_that_deleted_users_left_behind():
    shared, playing = open_table(), start_table()
    open_table(1, bots=1)
    user("Ada").delete()
    tasks.tidy()
    assert set(Match.objects.values_list("pk", flat=True)) == {shared.id, playing.id}
    assert (host_of(shared), seated(shared), len(seated(playing))) == ("Bo", {1: "Bo"}, 2)


def test_no_bot_shares_a_name_even_with_a_host_named_like_one():
    match = open_table(1, bots=7, names=["grub"])
    assert len({name.casefold() for name in seated(match).values()}) == 8


def test_the_host_removes_bots_but_not_people():
    match = open_table(2, bots=2)
    for position in (1, 2, 99):
        waiting.remove_bot(match.id, match.host, position)
    assert list(seated(match)) == [0, 1, 3]


CHANGES = {
    "join": lambda match_id, who: waiting.join(match_id, user("Hal")),
    "leave": waiting.leave,
    "boast": lambda match_id, who: waiting.boast(match_id, who, Seat.EarHair.TUFTED),
    "add_bot": waiting.add_bot,
    "remove_bot": lambda match_id, who: waiting.remove_bot(match_id, who, 2),
    "start": waiting.start,
}


@pytest.mark.parametrize("change", ["add_bot", "remove_bot", "start"])
def test_only_the_host_manages_the_table(change):
    match = open_table(2, bots=1, seat_count=4)
    assert refusal(CHANGES[change], match.id, user("Bo")) == "not_host"


@pytest.mark.parametrize("change", CHANGES)
def test_a_table_that_has_started_or_gone_takes_no_change(change):
    table = start_table(2, bots=1, seat_count=4)
    assert refusal(CHANGES[change], table.id, user("Ada")) == "table_started"
    assert refusal(CHANGES[change], "nosuch", user("Ada")) == "table_gone"


@pytest.mark.parametrize("change", CHANGES)
def test_each_change_is_announced_to_the_room_and_if_it_shows_there_the_lobby(change, outbox):
    match = open_table(2, bots=1, seat_count=4)
    outbox.clear()
    CHANGES[change](match.id, match.host)
    assert f"room.{match.id}" in outbox.groups()
    assert ("lobby" in outbox.groups()) == (change != "boast")


def test_lobbies_hear_nothing_of_ready_marks_or_of_other_peoples_private_tables(outbox):
    public, private = open_table(), open_table(2, seat_count=3, visibility="private")
    outbox.clear()
    waiting.mark_ready(public.id, user("Bo"), True)
    assert outbox.groups() == [f"room.{public.id}"]
    waiting.leave(private.id, user("Bo"))
    told = {f"user.{user(name).pk}" for name in ("Ada", "Bo")}
    assert set(outbox.groups()[1:]) == {f"room.{private.id}", *told}


def test_lobbies_hear_of_a_table_that_turns_private(outbox):
    match = open_table()
    outbox.clear()
    waiting.change_options(match.id, match.host, {"visibility": "private"})
    assert "lobby" in outbox.groups()


def test_it_takes_two_to_start():
    match = open_table(1, seat_count=4)
    assert refusal(waiting.start, match.id, match.host) == "too_few_players"


def test_starting_closes_the_gaps_between_seats():
    match = open_table(4, bots=2, seat_count=8)
    waiting.leave(match.id, user("Ada"))
    waiting.leave(match.id, user("Cy"))
    waiting.remove_bot(match.id, user("Bo"), 4)
    waiting.start(match.id, user("Bo"))
    table = Table(match.id)
    assert seated(match) == {0: "Bo", 1: "Dee", 2: "Thistle"}
    assert [player.controller for player in table.state.players] == ["person", "person", "bot"]
    assert (table.match.seat_count, table.event_types(after=0)) == (3, ["began", "dealt"])


def starters(boaster, **options):
    found = set()
    for seed in range(8):
        match = open_table(3, **options)
        waiting.boast(match.id, user("Ada"), Seat.EarHair.DOWNY)
        waiting.boast(match.id, user(boaster), Seat.EarHair.THICKET)
        waiting.start(match.id, match.host, bytes([seed]) * 32)
        found.add(Table(match.id).state.awaited)
    return found


def test_the_hairiest_ears_start_except_in_a_rated_match():
    assert starters("Cy") == {2}
    assert len(starters("Cy", rated=True)) > 1


def test_the_seeds_hash_is_shown_from_the_start_and_the_seed_is_not():
    match = start_table().match
    assert match.seed_hash == hashlib.sha256(bytes(range(32))).hexdigest()
    assert match.revealed_seed == ""


@pytest.mark.parametrize(("limit", "hours"), [("MAX_LIVE_SEATS", 0), ("MAX_SEATS_OVER_DAYS", 24)])
def test_a_player_holds_only_so_many_seats_at_each_pace(monkeypatch, limit, hours):
    monkeypatch.setattr(waiting, limit, 2)
    first = start_table(3, turn_hours=hours)
    open_table(2, seat_count=3, turn_hours=hours)
    other = open_table(1, names=["Dee"], seat_count=3, turn_hours=hours)
    assert refusal(waiting.join, other.id, user("Bo")) == "too_many_seats"
    assert (
        refusal(waiting.open_table, user("Bo"), Match(turn_hours=hours), True) == "too_many_seats"
    )
    waiting.open_table(user("Bo"), Match(turn_hours=24 - hours))
    first.play(1, c.Resign())
    waiting.join(other.id, user("Bo"))
    assert other.seats.count() == 2
