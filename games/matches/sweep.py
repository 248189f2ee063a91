"""Finding work that is due. The database is the schedule, so a lost task or timer is harmless."""

from games import background, clock
from games.models import Breakdown, Match

from . import breakdowns, jobs, outages


def sweep() -> None:
    """One job for each match, so that a broken one never holds up the rest."""
    breakdowns.forget_recovered()
    now = clock.now()
    resting = Breakdown.objects.filter(retry_at__gt=now).values("match")
    matches = Match.objects.exclude(pk__in=resting).values_list("pk", flat=True)
    if not outages.ongoing():
        due = matches.filter(status=Match.Status.PLAYING, deadline__lte=now)
        for match_id in due.order_by("deadline"):
            background.enqueue(jobs.ADVANCE, match_id)
    for match_id in matches.filter(status=Match.Status.OVER, settled_at=None):
        background.enqueue(jobs.SETTLE, match_id)
