"""A rematch's seats follow who is still expected, so that it starts when they have all come."""

from accounts.models import User
from games.engine.rules import SEAT_COUNTS
from games.models import Admission, Match, Seat

from . import locking


def shrink(match: Match) -> None:
    if match.origin == Match.Origin.REMATCH:
        locking.close_ranks(match)
        _resize(match, max(min(match.seat_count, len(_expected(match))), SEAT_COUNTS[0]))


def make_room(match: Match, user: User) -> None:
    """For a player of the last match who left or declined, and has thought again."""
    played = Seat.objects.filter(match=match.rematch_of_id)
    if match.origin == Match.Origin.REMATCH and played.filter(user=user).exists():
        expected = [each for each in _expected(match) if each != user.pk]
        _resize(match, max(match.seat_count, min(len(expected) + 1, played.count())))


def _expected(match: Match) -> list[int | None]:
    """User ids, with None for each bot."""
    invited = match.admissions.filter(status=Admission.Status.INVITED)
    return [*match.seats.values_list("user", flat=True), *invited.values_list("user", flat=True)]


def _resize(match: Match, seat_count: int) -> None:
    match.seat_count = seat_count
    match.save(update_fields=["seat_count"])
