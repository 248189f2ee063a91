"""A puzzle that the tests know, and ways to play alone."""

from datetime import date

from games import clock
from games.engine import parse_cards
from games.models import DailyPuzzle, Rush
from games.solo import daily, questions, rush
from tests.positions import NEARLY
from tests.tables import user

FIRST_DAY = date(2030, 1, 1).toordinal()  # where the stopped clock starts
STREAM = "B9 O10 B6 E8 B1"  # the third and the last each complete the hand
PAR = ("pass", "pass", "claim")
FAILURE = ("pass",) * 5


def set_puzzles(days=8):
    days = range(FIRST_DAY - 1, FIRST_DAY + days)
    DailyPuzzle.objects.bulk_create(DailyPuzzle(day, NEARLY, STREAM, 3) for day in days)


def solve(name, moves=PAR):
    attempt = daily.begin(user(name))
    for step, move in enumerate(moves):
        daily.play(attempt, step, move)
    return attempt


def solution(question):
    *hand, offer = parse_cards(question)
    return rush.GUAR if questions.Question(tuple(hand), offer).helps else rush.PASS


def right_answers(played):
    """To all the questions that have been dealt."""
    played.refresh_from_db()
    return "".join(map(solution, played.questions))


def rushed(name, score):
    """A rush that has just ended, with no mistake."""
    made = (questions.make(number, rush.chance) for number in range(score + 1))
    asked = [" ".join((*hand, offer)) for hand, offer in made]
    answers = "".join(map(solution, asked[:score]))
    started_at = clock.now() - Rush.LENGTH
    return user(name).rushes.create(
        started_at=started_at, questions=asked, answers=answers, score=score
    )
