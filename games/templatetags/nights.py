"""The way back from a night or a table to its club."""

from typing import Any

from django import template

from accounts.models import User
from games.models import Club, Match, Tournament

register = template.Library()


@register.inclusion_tag("clubs/link.html", takes_context=True)
def club_link(context: Any, held: Tournament | Match) -> dict[str, Club | None]:
    """A stranger who was let in by a link is not told whose it is, if the club is private."""
    if held.club_id is None:
        return {}
    user = context["user"]
    readable = Club.objects.readable_by(user if isinstance(user, User) else None)
    return {"club": readable.filter(pk=held.club_id).first()}
