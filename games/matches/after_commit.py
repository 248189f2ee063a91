"""What follows every stored move. Both ways for a move end here, so a hook for moves goes here.

`store.commit` is the wrong place for one, since most live moves never pass through it.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings

from games import background, clock

from . import announce, jobs
from .versions import Version

logger = logging.getLogger(__name__)

# A timer that fired a hair early would find nothing due. With several servers it also leaves
# time for a claim that reached another one just before the deadline to be committed.
_TIMER_SLACK = 0.002 if settings.EMBEDDED else 0.03
_LONGEST_TIMER = timedelta(minutes=1)  # the sweep finds the rest, so that no task waits in Redis

SetTimer = Callable[[float, Version], None]


def _advance_later(seconds: float, version: Version) -> None:
    background.wake(seconds, jobs.ADVANCE, version.match_id)


def follow_up(version: Version, set_timer: SetTimer = _advance_later) -> None:
    """Tell the table, and see to what falls due next.

    It may run on the event loop, so it must not query or wait: ask for a task instead. If the
    process dies first it never runs, so whatever must not be lost has to be found by the sweep.
    """
    try:
        announce.table_changed(version)
        if version.deadline is None:
            background.enqueue(jobs.SETTLE, version.match_id)
        elif (seconds := timer_for(version)) is not None:
            set_timer(seconds, version)
    except Exception:  # the move stands, so its player must not be told that it failed
        logger.exception("Could not follow up a move in match %s", version.match_id)


def timer_for(version: Version) -> float | None:
    """The seconds until its next duty, if that cannot wait for the sweep."""
    if not (version.deadline and version.punctual):
        return None
    wait = version.deadline - clock.now()
    return max(wait.total_seconds(), 0) + _TIMER_SLACK if wait < _LONGEST_TIMER else None
