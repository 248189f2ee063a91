"""Writing the audit log."""

from datetime import datetime

from accounts.models import User
from games import clock
from games.models import Action, AuditEntry


def record(
    moderator: User,
    action: Action,
    player: User | None,
    reason: str = "",
    *,
    detail: str = "",
    until: datetime | None = None,
    report_id: int | None = None,
    match_id: str = "",
    message_id: int | None = None,
) -> None:
    AuditEntry.objects.create(
        created_at=clock.now(),
        action=action,
        reason=reason,
        detail=detail,
        until=until,
        moderator=moderator,
        moderator_name=moderator.username,
        player=player,
        player_name=player.username if player else "",
        report_id=report_id,
        match_id=match_id,
        message_id=message_id,
    )
