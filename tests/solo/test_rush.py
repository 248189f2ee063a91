import pytest

from accounts.models import Block
from games.models import Rush
from games.solo import rush
from tests.solo.alone import right_answers, rushed
from tests.tables import user

pytestmark = pytest.mark.usefixtures("db", "clock")

OTHER = str.maketrans("GP", "PG")


def board(reader="Ada"):
    return [(player.username, player.best) for player in rush.weekly_board(user(reader))]


def test_reloading_or_starting_again_goes_on_with_the_same_clock(client, clock):
    client.force_login(user("Ada"))
    client.post("/rush/")
    clock.advance(seconds=23)
    assert client.post("/rush/", follow=True).context["ends_in"] == 40_000
    assert Rush.objects.count() == 1


def test_the_server_marks_the_answers_and_then_shows_what_was_missed(client, clock):
    client.force_login(user("Ada"))
    played = rush.begin(user("Ada"))
    right = right_answers(played, 6)
    told = client.post(f"/rush/{played.pk}/", {"answers": right[:5] + right[5].translate(OTHER)})
    assert (told.json()["score"], told.json()["verdicts"]) == (3, [True] * 5 + [False])
    clock.advance(seconds=63)
    ((missed, _),) = client.get("/rush/").context["missed"]
    assert " ".join((*missed.hand, missed.offer)) == played.questions[5]


def test_an_answer_cannot_be_changed_or_sent_late_or_be_nonsense(clock):
    played = rushed("Ada", 2)
    given = played.answers
    for answers in (given.translate(OTHER) + "G", given + "\0", given + "G" * 99, ""):
        rush.answer(played, answers)
    clock.advance(seconds=65, ms=1)
    rush.answer(played, right_answers(played, 9))
    assert list(Rush.objects.values_list("answers", "score")) == [(given, 2)]


def test_the_board_has_each_players_best_of_this_week(clock):
    for name, score in (("Ada", 5), ("Bo", 7), ("Cy", 9), ("Ada", 3), ("Dee", 0)):
        rushed(name, score)
        clock.advance(minutes=2)
    Block.objects.create(blocker=user("Ada"), blocked=user("Cy"))
    assert board() == [("Bo", 7), ("Ada", 5)]
    clock.advance(days=6)  # Monday
    assert (board(), rush.best(user("Ada"))) == ([], 5)


def test_of_old_rushes_only_each_players_best_is_kept(clock):
    for name, score in (("Ada", 5), ("Ada", 3), ("Bo", 1)):
        rushed(name, score)
        clock.advance(minutes=2)
    clock.advance(days=30)
    rushed("Ada", 2)
    rush.forget_old()
    assert sorted(Rush.objects.values_list("score", flat=True)) == [1, 2, 5]
