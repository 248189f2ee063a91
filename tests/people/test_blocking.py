import pytest

from accounts.models import Block, Friendship
from games.models import Admission, Match
from games.people import blocking, friends
from tests.people.company import befriend, press
from tests.tables import open_table, start_table, user


def invite(sender, invitee):
    match = open_table(1, names=[sender], seat_count=4)
    status = Admission.Status.INVITED
    return match.admissions.create(user=user(invitee), invited_by=user(sender), status=status)


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize(("asker", "asked"), [("Ada", "Bo"), ("Bo", "Ada")])
def test_it_ends_a_friendship_or_a_request(ada, asker, asked, accepted):
    Friendship.objects.create(asker=user(asker), asked=user(asked), accepted=accepted)
    other = befriend("Ada", "Cy")
    press(ada, "block", "Bo")
    assert Friendship.objects.get() == other


def test_neither_can_ask_again_until_it_is_lifted(ada, browser_of):
    bo = browser_of("Bo")
    press(ada, "block", "Bo")
    press(ada, "block", "Bo")
    assert "Unblock them first." in press(ada, "add_friend", "Bo").text
    press(bo, "unblock", "Ada")  # which is not theirs to lift
    assert "not available" in press(bo, "add_friend", "Ada").text
    assert not Friendship.objects.exists()
    press(ada, "unblock", "Bo")
    assert not friends.ask(user("Bo"), user("Ada")).accepted


def test_each_of_two_blocks_stands_alone(ada):
    blocking.block(user("Bo"), user("Ada"))
    press(ada, "block", "Bo")
    press(ada, "unblock", "Bo")
    assert Block.objects.get().blocker == user("Bo")


def test_it_drops_invitations_both_ways_and_tells_their_rooms(told):
    dropped = [invite("Ada", "Bo"), invite("Bo", "Ada")]
    kept = {invite("Cy", "Ada"), invite("Bo", "Cy")}
    sent = told(blocking.block, user("Ada"), user("Bo"))
    assert set(Admission.objects.all()) == kept
    assert {(f"room.{each.match_id}", "page.changed") for each in dropped} <= sent


@pytest.mark.parametrize(
    ("seated", "left"),
    [
        (["Ada", "Bo", "Cy"], ["Ada", "Cy"]),
        (["Bo", "Ada", "Cy"], ["Bo", "Cy"]),
        (["Cy", "Ada", "Bo"], ["Cy", "Bo"]),
    ],
    ids=["blocker hosts", "blocked hosts", "neither hosts"],
)
def test_in_a_waiting_room_the_host_keeps_the_table(ada, seated, left):
    open_table(3, names=seated)
    press(ada, "block", "Bo")
    assert Match.objects.get().names == left


def test_a_match_in_play_goes_on(ada):
    table = start_table()
    press(ada, "block", "Bo")
    assert (table.match.names, table.match.status) == (["Ada", "Bo"], "playing")
    assert table.event_types() == []


def test_the_blocked_player_is_not_told(browser_of):
    blocking.block(user("Ada"), user("Bo"))
    assert "Ada" not in browser_of("Bo").get("/friends/").text
    assert not user("Bo").notices.exists()


def test_there_is_a_limit_and_nobody_blocks_themselves(ada, monkeypatch):
    monkeypatch.setattr(blocking, "MAX_BLOCKS", 1)
    assert "That is you!" in press(ada, "block", "Ada").text
    press(ada, "block", "Bo")
    assert "Unblock one first." in press(ada, "block", "Cy").text
    assert Block.objects.get().blocked == user("Bo")
