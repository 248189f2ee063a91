"""Finding work that is due. The database is the schedule, so a lost task or timer is harmless.

Unlike Celery's countdowns, a stored deadline outlives a lost Redis, and needs none on a laptop.
"""

from datetime import timedelta

from django.conf import settings
from django.db.models import F

from games import background, clock
from games.models import Breakdown, Match
from games.models.match import MatchQuerySet

from . import breakdowns, jobs, outages, presence

# So that a live table's timeout never waits behind many. The next sweep finds the rest.
MOST_OVER_DAYS = 25
# Then a table's own server acts for the workers, who may all be waiting for a slow mail server.
WORKERS_PATIENCE = timedelta(seconds=1)
# A deadline this soon after a move is nearly always a bot's or a window's, and has a timer. If a
# worker raced that timer, both would do the work, and the loser's would then be done again.
TIMED_WITHIN = timedelta(seconds=3)
TIMERS_PATIENCE = timedelta(seconds=1)


def sweep() -> None:
    """One job for each match, so that a broken one never holds up the rest."""
    breakdowns.forget_recovered()
    if not outages.ongoing():
        due = _due().order_by("deadline")
        live = due.paced(Match.Pace.LIVE).values_list("pk", flat=True)
        over_days = due.paced(Match.Pace.CORRESPONDENCE).values_list("pk", flat=True)
        for match_id in (*live, *over_days[:MOST_OVER_DAYS]):
            background.enqueue(jobs.ADVANCE, match_id)
    unsettled = _not_resting().filter(status=Match.Status.OVER, settled_at=None)
    for match_id in unsettled.values_list("pk", flat=True):
        background.enqueue(jobs.SETTLE, match_id)


def sweep_own_tables() -> None:
    """Just after a server's pulse, which its players' timeouts wait for: see `lost_servers`."""
    own = _due().paced(Match.Pace.LIVE).filter(seats__presences__server=presence.THIS_SERVER)
    for match_id, deadline in set(own.values_list("pk", "deadline")):
        if deadline and clock.now() - deadline < WORKERS_PATIENCE:
            background.enqueue(jobs.ADVANCE, match_id)
        else:
            background.wake(0, jobs.ADVANCE, match_id)


def _due() -> MatchQuerySet:
    now = clock.now()
    due = _not_resting().filter(status=Match.Status.PLAYING, deadline__lte=now)
    if settings.EMBEDDED:  # where a job and a timer take turns
        return due
    return due.exclude(
        deadline__gt=now - TIMERS_PATIENCE, deadline__lt=F("moved_at") + TIMED_WITHIN
    )


def _not_resting() -> MatchQuerySet:
    resting = Breakdown.objects.filter(retry_at__gt=clock.now())
    return Match.objects.exclude(pk__in=resting.values("match"))
