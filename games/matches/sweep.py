"""Finding work that is due. The database is the schedule, so a lost task or timer is harmless."""

from games import background, clock
from games.models import Match

from . import jobs, outages


def sweep() -> None:
    """One job for each match, so that a broken one never holds up the rest."""
    if not outages.ongoing():
        due = Match.objects.filter(status=Match.Status.PLAYING, deadline__lte=clock.now())
        for match_id in due.order_by("deadline").values_list("pk", flat=True):
            background.enqueue(jobs.ADVANCE, match_id)
    unsettled = Match.objects.filter(status=Match.Status.OVER, settled_at=None)
    for match_id in unsettled.values_list("pk", flat=True):
        background.enqueue(jobs.SETTLE, match_id)
