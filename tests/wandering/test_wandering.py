"""People wander over the whole site, pressing what their pages offer, and nothing goes wrong.

WANDER_SEED      the first walk's seed
WANDER_MINUTES   walk for this long, and then report every distinct fault
WANDER_REPLAY    the episodes that a failure printed
WANDER_SHRINK    have Hypothesis shorten the first failure
"""

import os
from itertools import count
from math import inf
from time import monotonic

import pytest

from .logbook import Logbook
from .machine import replay, tour, wander

SEED = int(os.environ.get("WANDER_SEED", 0))
MINUTES = float(os.environ.get("WANDER_MINUTES", 0))
REPLAY = os.environ.get("WANDER_REPLAY", "")
SHRINK = bool(os.environ.get("WANDER_SHRINK"))
STEPS = 1800  # The usual run has a tour, and then a walk for whatever is left of these.
FEWEST_ROUTES = 70  # or the episodes have lost their way, and prove little


def seeds():
    if not MINUTES:
        yield SEED
        return
    end, following = monotonic() + MINUTES * 60, count(SEED)
    while monotonic() < end:
        yield next(following)


@pytest.mark.timeout(MINUTES * 60 + 900)
def test_wandering_finds_no_fault(transactional_db):
    logbook = Logbook(keep_going=bool(MINUTES) and not SHRINK)

    if REPLAY:
        replay(logbook, REPLAY)
    else:
        tour(logbook, SEED)
        left = inf if MINUTES else max(STEPS - logbook.steps, 1)
        for seed in seeds():
            wander(logbook, seed, SHRINK, left)
        print(logbook.summary())

    if logbook.reports:
        pytest.fail(
            "\n\n".join([*logbook.reports.values(), "\n".join(logbook.reports)]), pytrace=False
        )
    assert REPLAY or len(logbook.routes) >= FEWEST_ROUTES
