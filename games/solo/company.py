"""Telling someone who plays alone that a person has come."""

from django.db.models import Count, F

from accounts.models import User
from games.models import Match
from games.rooms import attendance


def waiting_for(user: User) -> Match | None:
    """A live public table with a free seat, which someone has open now. Guests have no lobby."""
    if user.is_guest:
        return None
    tables = Match.objects.advertised_to(user).filter(status=Match.Status.WAITING, turn_hours=0)
    attended = tables.filter(attendance.attended_within(attendance.AWAY))
    free = attended.annotate(taken=Count("seats")).filter(taken__lt=F("seat_count"))
    return free.without_secrets().select_related("host").order_by("-created_at").first()
