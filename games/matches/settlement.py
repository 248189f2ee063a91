"""Scoring a match once it is over, however it ended."""

from django.db import transaction

from games import clock
from games.engine import standings
from games.models import Match

from . import outbox


@transaction.atomic
def settle(match_id: str) -> None:
    """Store the final standings. A second call does nothing."""
    unsettled = Match.objects.filter(pk=match_id, status=Match.Status.OVER, settled_at=None)
    match = unsettled.select_for_update().first()
    if match is None:
        return
    for standing in standings(match.state()):
        match.seats.filter(position=standing.seat).update(
            place=standing.place, wins=standing.wins, score=standing.score
        )
    if match.turn_hours:  # at a live table they have just watched it end
        stayed = match.seats.filter(resigned=False).exclude(user=None)
        outbox.ended(match, stayed.values_list("user", flat=True))
    match.settled_at = clock.now()
    match.save(update_fields=["settled_at"])
