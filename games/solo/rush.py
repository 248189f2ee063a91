"""Sixty seconds of "Guar! or pass?", by the server's clock.

The page has all the questions, so that a slow line costs no time, and sends its answers so far.
"""

from datetime import UTC, datetime, time, timedelta
from random import Random

from django.db import transaction
from django.db.models import Max, OuterRef, QuerySet, Subquery

from accounts.models import User
from games import clock
from games.engine import parse_cards
from games.engine.refusals import require
from games.matches.refusals import RoomRefusal
from games.models import Rush
from games.people import online
from games.rates import Rate

from . import questions
from .questions import Question

LENGTH = timedelta(seconds=60)
COUNTDOWN = timedelta(seconds=3)  # before the first question, in which the page loads
GRACE = timedelta(seconds=2)  # for the last answers to arrive
KEPT = timedelta(days=30)  # but for each player's best
ON_THE_BOARD = 20
GUAR, PASS = "G", "P"

chance = Random()


@transaction.atomic
def begin(user: User) -> Rush:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # a double tap finds the first
    if rush := running(user):
        return rush
    require(Rate.RUSHES.spend(user.pk), RoomRefusal.TOO_OFTEN)
    made = (questions.make(number, chance) for number in range(questions.COUNT))
    written = [" ".join((*each.hand, each.offer)) for each in made]
    return user.rushes.create(started_at=clock.now() + COUNTDOWN, questions=written)


def running(user: User) -> Rush | None:
    rush = user.rushes.filter(started_at__gt=clock.now() - LENGTH).first()
    return rush if rush and len(rush.answers) < len(rush.questions) else None


@transaction.atomic
def answer(rush: Rush, answers: str) -> None:
    """`answers` are all so far. Any that would change one already given are ignored."""
    rush.refresh_from_db(from_queryset=Rush.objects.select_for_update())
    in_time = clock.now() <= rush.started_at + LENGTH + GRACE
    sound = set(answers) <= {GUAR, PASS} and len(answers) <= len(rush.questions)
    if in_time and sound and answers.startswith(rush.answers):
        rush.answers = answers
        rush.score = questions.score(right for _, right in marked(rush))
        rush.save(update_fields=["answers", "score"])


def marked(rush: Rush) -> list[tuple[Question, bool]]:
    """Each question that was answered, and whether rightly."""
    asked = (Question(cards[:-1], cards[-1]) for cards in map(parse_cards, rush.questions))
    given = zip(rush.answers, asked, strict=False)
    return [(question, question.helps == (letter == GUAR)) for letter, question in given]


def best(user: User) -> int:
    return user.rushes.aggregate(best=Max("score"))["best"] or 0


def weekly_board(reader: User) -> QuerySet[User]:
    """Since Monday began in UTC. Each has their `best`."""
    today = clock.now().astimezone(UTC).date()
    monday = datetime.combine(today - timedelta(days=today.weekday()), time(), UTC)
    players = online.reachable_by(reader) | User.objects.filter(pk=reader.pk)
    this_week = players.filter(
        is_program=False, rushes__started_at__gte=monday, rushes__score__gt=0
    )
    return this_week.annotate(best=Max("rushes__score")).order_by("-best", "pk")[:ON_THE_BOARD]


def forget_old() -> None:
    own_best = Rush.objects.filter(user=OuterRef("user")).order_by("-score", "pk").values("pk")[:1]
    Rush.objects.filter(started_at__lt=clock.now() - KEPT).exclude(pk=Subquery(own_best)).delete()
