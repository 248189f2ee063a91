"""A puzzle that the tests know, and ways to play alone."""

from datetime import date

from games.models import DailyPuzzle
from games.solo import daily, rush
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


def right_answers(played, count):
    played.refresh_from_db()
    asked = rush.marked(type(played)(questions=played.questions, answers=rush.GUAR * count))
    return "".join(rush.GUAR if right else rush.PASS for _, right in asked)


def rushed(name, score):
    played = rush.begin(user(name))
    rush.answer(played, right_answers(played, score))
    return played
