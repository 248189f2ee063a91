"""A table as it stands now, for a page that has just opened or has missed something."""

from datetime import timedelta

from accounts.models import User
from games import clock
from games.engine import Controller, Stage, view
from games.matches.store import referee_for
from games.matches.updates import Update
from games.models import Match, MatchEvent
from games.models.formats import UnknownFormat
from games.referee import scene

RECENT_EVENTS = 60


def catch_up(match_id: str, seat: int | None) -> tuple[int, Update]:
    """The match's revision, and the viewer's scene with the latest events."""
    match = Match.objects.get(pk=match_id)
    referee = referee_for(match, clock.now())
    # Bounded above too, since a move may be committed between the two queries.
    rows = match.events.filter(sequence__range=(match.sequence - RECENT_EVENTS + 1, match.sequence))
    return match.revision, Update(
        scene(referee.state, referee.timing, referee.tempo, referee.now, seat),
        tuple(row.seen_by(seat) for row in rows.order_by("sequence")),
    )


def waits_for(match: Match, user: User) -> bool:
    """Whether a table is held up by one of its players."""
    seat = match.seat_of(user)
    if seat is None:  # they have just left
        return False
    if match.status == Match.Status.WAITING:
        return match.host_id == user.pk and len(match.seats.all()) == match.seat_count
    if match.turn_hours:
        return seat.due_at is not None or seat.controller == Controller.STAND_IN
    try:
        seen = view(match.state(), seat.position)
    except (ValueError, UnknownFormat):  # a broken match must not take the lobby with it
        return False
    me = seen.players[seat.position]
    unready = seen.stage is Stage.INTERMISSION and not me.ready
    return seen.awaited == seat.position or unready or me.controller is Controller.STAND_IN


def missed(match_id: str, sequence: int) -> bool:
    """Whether there is an event after `sequence` that should have been announced by now.

    A newer one may just be on its way, and fetching it would cost its viewer their lag credit.
    """
    overdue = clock.now() - timedelta(seconds=1)
    later = MatchEvent.objects.filter(match=match_id, sequence__gt=sequence)
    return later.filter(created_at__lte=overdue).exists()
