"""The link from a club's or a tournament's page to its records."""

from typing import Any

from django import template
from django.urls import reverse

from accounts.models import User
from games.clubs import takeovers, typed_names
from games.clubs.typed_names import Venue
from games.models import Club, Tournament

register = template.Library()


@register.inclusion_tag("clubs/records_link.html", takes_context=True)
def records_link(context: template.Context, venue: Venue) -> dict[str, Any]:
    """A night leads to its club's. It is left out where there is no record to take over."""
    user = context["user"]
    if not isinstance(user, User):
        return {}
    if isinstance(venue, Tournament) and not typed_names.typed(venue).exists():
        if not (venue.club and Club.objects.readable_by(user).contains(venue.club)):
            return {}
        venue = venue.club
    if not takeovers.unclaimed(venue).exclude(user=user).exists():
        return {}
    if not (organisers := takeovers.organisers(venue)):
        return {}
    runs = user.pk in organisers
    waiting = takeovers.waiting(venue).count() if runs else 0
    has_names = runs and typed_names.typed(venue).exists()
    route = "club_records" if isinstance(venue, Club) else "tournament_records"
    return {"address": reverse(route, args=[venue.pk]), "has_names": has_names, "waiting": waiting}
