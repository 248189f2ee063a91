"""Scoring a match once it is over, however it ended."""

from django.db import transaction

from accounts.models import User
from games import clock
from games.engine import standings
from games.models import Match, Seat
from games.ratings import ledger, tallies

from . import announce, outbox


@transaction.atomic
def settle(match_id: str) -> None:
    """Store the final standings, tallies and ratings. A second call does nothing."""
    unsettled = Match.objects.filter(pk=match_id, status=Match.Status.OVER, settled_at=None)
    _lock_players(match_id)
    match = unsettled.select_for_update().first()
    if match is None:
        return
    for standing in standings(match.state()):
        match.seats.filter(position=standing.seat).update(
            place=standing.place, wins=standing.wins, score=standing.score
        )
    seats = list(match.seats.select_related("user"))
    if not (match.is_void or match.guided):
        tallies.enter(match, seats)
        if match.rated:
            ledger.enter(match, seats)
            announce.company_changed(match_id)  # so that open tables show the new ratings
    if match.turn_hours:  # at a live table they have just watched it end
        stayed = match.seats.filter(resigned=False).exclude(user=None)
        outbox.ended(match, stayed.values_list("user", flat=True))
    match.settled_at = clock.now()
    match.save(update_fields=["settled_at"])


def _lock_players(match_id: str) -> None:
    """So that a player's matches settle one at a time, and never while their account is deleted.

    In order of key, and before the match, as moderators' decisions and deletion take them.
    """
    seated = User.objects.filter(pk__in=Seat.objects.filter(match=match_id).values("user"))
    list(seated.order_by("pk").select_for_update(no_key=True).values_list("pk"))
