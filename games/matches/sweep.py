"""Finding work that is due. The database is the schedule, so a lost task or timer is harmless."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django import db

from games import background, clock
from games.models import Match

from . import jobs, outages

RETRY_BROKEN = timedelta(minutes=5)


def sweep() -> None:
    """One job for each match, so that a broken one never holds up the rest."""
    if not outages.ongoing():
        due = Match.objects.filter(status=Match.Status.PLAYING, deadline__lte=clock.now())
        for match_id in due.order_by("deadline").values_list("pk", flat=True):
            background.enqueue(jobs.ADVANCE, match_id)
    unsettled = Match.objects.filter(status=Match.Status.OVER, settled_at=None)
    for match_id in unsettled.values_list("pk", flat=True):
        background.enqueue(jobs.SETTLE, match_id)


@contextmanager
def set_aside_if_broken(match_id: str) -> Iterator[None]:
    """Keep a match that cannot be played from failing again at every sweep."""
    try:
        yield
    except db.Error:
        raise  # not the match's fault
    except Exception as error:
        playing = Match.objects.filter(pk=match_id, status=Match.Status.PLAYING)
        playing.update(deadline=clock.now() + RETRY_BROKEN)
        error.add_note(f"In match {match_id}.")
        raise
