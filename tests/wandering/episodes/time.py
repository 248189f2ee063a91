"""Letting time pass."""

from datetime import timedelta

from games import clock

from ..habits import everybody
from .registry import episode


@episode(weight=3)
def minutes(walk):
    walk.wait(seconds=walk.dice.choice((10, 40, 100, 360, 1000)))


@episode(weight=3)
def hours(walk):
    walk.wait(hours=walk.dice.choice((1, 5, 11, 20, 25, 80)))


@episode(weight=1)
def months(walk):
    """A few people look in regularly, and the rest stay away."""
    regulars = everybody(walk, "guest")[:1] + everybody(walk, "player", "owner")[:4]
    for _ in range(walk.dice.choice((1, 2, 5))):
        walk.wait(days=20)
        for person in regulars:
            walk.open(person)


@episode(weight=1)
def outage(walk):
    walk.wait(minutes=walk.dice.choice((1, 45, 600)), site_is_down=True)
    walk.wait(seconds=70)


def wait_until_nearly_midnight(walk):
    midnight = clock.now().replace(hour=0, minute=0, second=0) + timedelta(days=1)
    walk.wait(seconds=max((midnight - clock.now()).total_seconds() - 300, 1))
