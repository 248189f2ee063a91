"""Nobody is dealt in unasked, and no room waits for an answer that cannot come."""

import pytest
from django.test import Client

from accounts.models import User
from games.models import Match
from games.people import blocking, deletion
from games.repair import corrections
from games.rooms import attendance, consent, departures, invitations, one_press, waiting
from tests.tables import open_table, refusal, sanction, start_table, user


def now(match):
    fresh = Match.objects.get(pk=match.id)
    return fresh.status, fresh.names


def asked_by(name):
    return [each.invited_by.username for each in invitations.awaiting(user(name))]


def rematch(people=2, **options):
    last = start_table(people, **options)
    corrections.abort(last.id)
    return last, one_press.rematch(last.id, user("Ada"))


def sees(name, path, method="get"):
    (client := Client()).force_login(user(name))
    return getattr(client, method)(path, follow=True).text


@pytest.mark.parametrize(("seconds", "elsewhere"), [(31, False), (2, True)])
def test_an_offer_lapses_with_its_asker_and_whoever_accepts_then_asks(clock, seconds, elsewhere):
    last, match = rematch(rated=True)
    clock.advance(seconds=seconds)
    if elsewhere:
        one_press.against_bots(user("Ada"))
    assert asked_by("Bo") == []
    one_press.rematch(last.id, user("Bo"))
    assert (now(match), asked_by("Ada")) == (("waiting", ["Bo"]), ["Bo"])
    waiting.join(match.id, user("Ada"))
    assert now(match)[0] == "playing"


def test_an_offer_holds_while_its_asker_waits_and_over_days(clock):
    (_, live), (_, slow) = rematch(), rematch(turn_hours=24)
    clock.advance(minutes=5)
    attendance.attend(live.id, user("Ada"))
    for match in (live, slow):
        waiting.join(match.id, user("Bo"))
        assert now(match)[0] == "playing"


def test_a_deserted_rematch_is_not_dealt_when_the_last_invitation_is_declined(clock):
    _, match = rematch(3)
    waiting.join(match.id, user("Bo"))
    clock.now += consent.GONE
    invitations.decline(match.id, user("Cy"))
    assert now(match)[0] == "waiting"


def test_starting_with_bots_leaves_out_whoever_pressed_play_now_and_went(clock):
    match, _ = (one_press.play_now(user(name)) for name in ("Ada", "Bo"))
    clock.now += consent.GONE
    waiting.start(match.id, user("Bo"), with_bots=True)
    assert "Ada" not in now(match)[1]


def test_a_rated_match_does_not_start_without_someone(clock):
    match = open_table(rated=True)
    clock.now += consent.GONE
    assert refusal(waiting.start, match.id, user("Ada")) == "player_away"
    attendance.attend(match.id, user("Bo"))
    waiting.start(match.id, user("Ada"))


@pytest.mark.parametrize("change", [{"rated": True}, {"victory_figure": 20}, {"turn_hours": 168}])
def test_new_terms_need_everyones_agreement(change):
    match = open_table()
    waiting.change_options(match.id, user("Ada"), change)
    assert refusal(waiting.start, match.id, user("Ada")) == "not_agreed"
    stale = match.agreement_mark
    assert refusal(waiting.mark_ready, match.id, user("Bo"), True, stale) == "terms_changed"
    waiting.mark_ready(match.id, user("Bo"), True, Match.objects.get().agreement_mark)
    if now(match)[0] == "waiting":
        waiting.start(match.id, user("Ada"))
    assert now(match) == ("playing", ["Ada", "Bo"])


def test_a_program_and_a_new_title_need_no_agreement():
    match = open_table(seat_count=3, allows_programs=True)
    waiting.change_options(match.id, user("Ada"), {"title": "Toads"})
    assert not consent.holdouts(match)
    waiting.join(match.id, user("Cog", is_program=True))
    waiting.change_options(match.id, user("Ada"), {"victory_figure": 1})
    assert [seat.name for seat in consent.holdouts(match)] == ["Bo"]


def test_pressing_rematch_does_not_agree_to_terms_that_its_host_has_changed():
    last, match = rematch()
    waiting.change_options(match.id, user("Ada"), {"rated": True})
    one_press.rematch(last.id, user("Bo"))
    assert refusal(waiting.start, match.id, user("Ada")) == "not_agreed"


def test_an_invitation_lapses_when_its_sender_leaves():
    match = open_table(seat_count=3)
    invitations.invite(match.id, user("Bo"), user("Cy").username)
    waiting.leave(match.id, user("Bo"))
    assert asked_by("Cy") == []


def test_a_rematchs_invitations_pass_to_its_next_host():
    _, match = rematch(3)
    waiting.join(match.id, user("Bo"))
    deletion.delete_account(user("Ada"))
    assert asked_by("Cy") == ["Bo"]


def ban_cy():
    sanction("Cy", "ban")
    departures.withdraw(user("Cy"))


CANNOT_COME = {
    "blocks the asker": lambda: blocking.block(user("Cy"), user("Ada")),
    "blocks another": lambda: blocking.block(user("Cy"), user("Bo")),
    "is blocked": lambda: blocking.block(user("Bo"), user("Cy")),
    "deletes their account": lambda: deletion.delete_account(user("Cy")),
    "is banned": ban_cy,
}


@pytest.mark.parametrize("order", [1, -1], ids=["before Bo sits", "after"])
@pytest.mark.parametrize("event", CANNOT_COME.values(), ids=CANNOT_COME)
def test_a_rematch_starts_without_someone_who_cannot_come(event, order):
    _, match = rematch(3)
    for step in [event, lambda: waiting.join(match.id, user("Bo"))][::order]:
        step()
    assert now(match) == ("playing", ["Ada", "Bo"])


def test_a_closed_account_is_noticed_by_whoever_waits():
    _, match = rematch(3)
    waiting.join(match.id, user("Bo"))
    User.objects.named("Cy").update(is_active=False)
    attendance.attend(match.id, user("Ada"))
    assert now(match)[0] == "playing"


def test_a_declined_rematch_of_two_says_so():
    _, match = rematch()
    invitations.decline(match.id, user("Bo"))
    page = sees("Ada", f"/tables/{match.id}/")
    assert "Nobody else is coming" in page and "starts by itself" not in page


@pytest.mark.parametrize("blocked", ["Ada", "Bo"], ids=["the asker", "one who sat first"])
def test_a_blocker_is_told_why_they_cannot_sit(blocked):
    last = start_table(4, visibility="private")
    corrections.abort(last.id)
    blocking.block(user("Cy"), user(blocked))
    match, _ = (one_press.rematch(last.id, user(name)) for name in ("Ada", "Bo"))
    for path in (f"/tables/{last.id}/rematch/", f"/tables/{match.id}/join/"):
        assert "whom you have blocked is at that table" in sees("Cy", path, "post")


def test_playing_against_bots_never_leads_to_people_or_to_another_level():
    people = start_table()
    easy, again, hard = (one_press.against_bots(user("Ada"), level) for level in (1, 1, 3))
    assert easy == again and len({people.id, easy.id, hard.id}) == 3
