"""What the server stored, from `Site.call`'s process."""

from games.engine.events import Claimed
from games.models import MatchEvent


def claims(match_id: str) -> list[tuple[int, dict[int, int]]]:
    """Each one's winner, and the reactions by seat."""
    rows = MatchEvent.objects.filter(match=match_id).order_by("sequence")
    return [
        (event.seat, {bid.seat: bid.reaction_ms for bid in event.race})
        for event in (row.event() for row in rows)
        if isinstance(event, Claimed)
    ]
