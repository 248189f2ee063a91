import pytest

from games.engine import commands as c
from games.models import Match
from games.people import blocking, deletion
from games.rooms import attendance, departures, invitations, one_press, waiting
from games.rooms.presets import PRESETS
from tests.tables import open_table, refusal, sanction, start_table, user


def fresh(match):
    return Match.objects.get(pk=match.id)


def ready_marks(match):
    return list(match.seats.values_list("ready", flat=True))


POWERS = {
    "options": lambda match, who: waiting.change_options(match.id, who, {"turn_seconds": 60}),
    "kick": lambda match, who: waiting.kick(match.id, who, user("Dee").pk),
    "bot": lambda match, who: waiting.add_bot(match.id, who),
    "spectators": lambda match, who: waiting.allow_spectators(match.id, who, False),
    "start": lambda match, who: waiting.start(match.id, who),
}


def test_the_next_player_gets_every_power_of_a_host_who_leaves():
    match = open_table(4, seat_count=5, title="Ada’s words")
    assert {refusal(use, match, user("Bo")) for use in POWERS.values()} == {"not_host"}
    waiting.leave(match.id, user("Ada"))
    waiting.join(match.id, user("Ada"))
    for name in ("Ada", "Cy"):
        assert {refusal(use, match, user(name)) for use in POWERS.values()} == {"not_host"}

    for use in POWERS.values():
        use(match, user("Bo"))
        for name in ("Ada", "Cy") if fresh(match).status == "waiting" else ():
            waiting.mark_ready(match.id, user(name), True)
    match = fresh(match)
    assert (match.turn_seconds, match.spectators, match.title) == (60, False, "")
    assert (match.status, sorted(match.names)) == ("playing", ["Ada", "Bo", "Cy", "Grub"])


def test_a_kicked_player_stays_out_until_the_host_invites_them():
    match, cy = open_table(3), user("Cy")
    waiting.kick(match.id, match.host, cy.pk)
    invitations.admit(fresh(match), cy)
    assert refusal(waiting.join, match.id, cy) == "table_gone"
    assert refusal(invitations.invite, match.id, user("Bo"), "Cy") == "cannot_invite"
    invitations.invite(match.id, match.host, "Cy")
    waiting.join(match.id, cy)
    assert fresh(match).names == ["Ada", "Bo", "Cy"]


def test_a_host_cannot_kick_themselves_or_a_stranger():
    match = open_table(2, seat_count=3)
    for name in ("Ada", "Cy"):
        waiting.kick(match.id, match.host, user(name).pk)
    assert fresh(match).names == ["Ada", "Bo"] and not match.admissions.exists()


def test_new_rules_clear_the_ready_marks_and_a_new_title_does_not():
    match = open_table()
    waiting.mark_ready(match.id, user("Bo"), True)
    waiting.change_options(match.id, match.host, {"title": "Supper", **match.terms})
    assert ready_marks(match) == [False, True]
    waiting.change_options(match.id, match.host, PRESETS["calm"].terms)
    assert ready_marks(match) == [False, False] and fresh(match).claims == "sealed"


def test_a_table_shrinks_round_its_players_but_never_below_them():
    match = open_table(4)
    waiting.leave(match.id, user("Bo"))
    shrink = waiting.change_options
    assert refusal(shrink, match.id, match.host, {"seat_count": 2}) == "too_few_seats"
    shrink(match.id, match.host, {"seat_count": 3})
    assert [(seat.position, seat.name) for seat in match.seats.all()] == [
        *enumerate(["Ada", "Cy", "Dee"])
    ]


@pytest.mark.parametrize("power", ["options", "kick", "bot"])
def test_a_match_in_play_cannot_be_rearranged(power):
    match = start_table(4).match
    assert refusal(POWERS[power], match, match.host) == "table_started"


@pytest.mark.parametrize(("blocker", "blocked"), [("Bo", "Cy"), ("Cy", "Bo")])
def test_nobody_inherits_a_room_with_someone_they_have_a_block_with(blocker, blocked):
    match = open_table(3)
    blocking.block(user(blocker), user(blocked))
    waiting.leave(match.id, user("Ada"))
    assert (fresh(match).names, fresh(match).host) == ([blocked], user(blocked))


def test_a_table_over_days_does_not_deal_to_two_with_a_block():
    match = open_table(3, seat_count=4, turn_hours=24)
    blocking.block(user("Cy"), user("Bo"))
    waiting.join(match.id, user("Dee"))
    assert (fresh(match).names, fresh(match).status) == (["Ada", "Bo", "Dee"], "waiting")


def test_a_block_is_no_kick_at_a_play_now_table():
    match = one_press.play_now(user("Ada"))
    one_press.play_now(user("Bo"))
    blocking.block(user("Ada"), user("Bo"))
    attendance.attend(match.id, user("Bo"))
    assert (fresh(match).names, fresh(match).host) == (["Bo"], user("Bo"))


@pytest.mark.parametrize("how", ["ban", "deletion"])
def test_a_host_who_is_taken_from_a_match_passes_the_table_on(how):
    table = start_table(4, title="Ada’s words").play(1, c.Resign())
    if how == "ban":
        departures.withdraw(sanction("Ada", "ban").user)
    else:
        deletion.delete_account(user("Ada"))
    assert (table.match.host, table.match.title) == (user("Cy"), "")


def test_the_say_over_spectators_passes_on_when_the_host_resigns():
    table = start_table(3).play(0, c.Resign())
    assert refusal(waiting.allow_spectators, table.id, user("Ada"), False) == "not_host"
    waiting.allow_spectators(table.id, user("Bo"), False)
    assert (table.match.host, table.match.spectators) == (user("Bo"), False)
