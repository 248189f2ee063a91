"""Writing the audit log."""

from typing import Any

from accounts.models import User
from games import clock
from games.models import Action, AuditEntry, Club, Entry, Member, Tournament


def record(
    moderator: User, action: Action, player: User | None, reason: str = "", **more: Any
) -> None:
    """`more` holds any other fields of the entry, such as `until` and `match_id`."""
    AuditEntry.objects.create(
        created_at=clock.now(),
        action=action,
        reason=reason,
        moderator=moderator,
        moderator_name=moderator.username,
        player=player,
        player_name=player.username if player else "",
        **more,
    )


def about(venue: Club | Tournament, *people: Member | Entry) -> str:
    """Only ids. The log cannot be changed, and a typed name may have to be erased."""
    return " ".join([venue.pk, *(f"#{person.pk}" for person in people)])
