import pytest

from accounts.models import Block
from games import codes
from games.matches import guided, invitations, waiting
from games.models import Match
from tests.tables import open_table, refusal, sanction, start_table, user
from tests.views.pages import won_table


@pytest.fixture
def match():
    return open_table(2, seat_count=4, visibility=Match.Visibility.PRIVATE, code="ABC234")


def awaiting(name):
    return [guest.match_id for guest in invitations.awaiting(user(name))]


@pytest.mark.parametrize(
    "typed",
    [
        "ABC234",
        "abc-234",
        "  a b c  2 3 4\n",
        "ABC\u2013234",
        "ＡＢＣ２３４",
        "ABC\u200b234",
        "https://village.example/join/ABC234/",
        "village.example/join/abc234/?from=chat",
    ],
)
def test_a_code_works_however_it_is_typed(match, typed):
    assert invitations.find(typed) == match


@pytest.mark.parametrize(
    "typed", ["", "ABC23", "ABC2345", "ABC23\0", "%" * 6, "가" * 6, "A" * 10**6], ids=len
)
def test_anything_else_finds_nothing(match, typed):
    assert invitations.find(typed) is None


def test_a_code_lasts_until_its_match_ends():
    playing = start_table().match
    assert invitations.find(playing.code) == playing
    assert invitations.find(won_table().match.code) is None
    assert invitations.find(guided.guided_game(user("Ada")).code) is None


def test_a_code_that_is_taken_is_drawn_again(match):
    assert codes.read(open_table(code="ABC234").code) not in ("", "ABC234")


def test_only_a_guest_can_join_a_private_table(match):
    assert refusal(waiting.join, match.id, user("Cy")) == "table_gone"
    invitations.admit(match, user("Cy"))
    waiting.join(match.id, user("Cy"))
    assert match.seats.count() == 3


def test_any_player_invites_by_name_and_joining_answers_it(match):
    cy = user("Cy")
    assert invitations.invite(match.id, user("Bo"), " cY ") == cy
    assert awaiting("Cy") == [match.id]
    waiting.join(match.id, cy)
    assert awaiting("Cy") == []


def test_an_invitation_goes_when_it_is_declined_or_the_match_starts(match):
    for name in ("Cy", "Dee"):
        invitations.invite(match.id, match.host, user(name).username)
    invitations.decline(match.id, user("Cy"))
    assert (awaiting("Cy"), awaiting("Dee")) == ([], [match.id])
    waiting.start(match.id, match.host)
    assert awaiting("Dee") == []


def test_an_invitation_that_cannot_be_sent_says_why(match):
    invitations.admit(match, user("Cy"))
    sanction("Dee", "ban")
    Block.objects.create(blocker=user("Eli"), blocked=user("Bo"))
    asked = {
        ("Ada", "Nobody"): "no_such_player",
        ("Ada", "\0"): "no_such_player",
        ("Ada", "Bo"): "already_seated",
        ("Ada", "Dee"): "cannot_invite",
        ("Ada", "Eli"): "cannot_invite",
        ("Cy", "Cy"): "not_seated",
    }
    assert {
        (sender, name): refusal(invitations.invite, match.id, user(sender), name)
        for sender, name in asked
    } == asked


@pytest.mark.parametrize("pair", [("Bo", "Cy"), ("Cy", "Bo")])
def test_a_code_does_not_get_past_a_block(match, pair):
    Block.objects.create(blocker=user(pair[0]), blocked=user(pair[1]))
    invitations.admit(match, user("Cy"))
    assert refusal(waiting.join, match.id, user("Cy")) == "table_gone"
