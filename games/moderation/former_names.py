"""A player who was renamed while logged out knows only their old name."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import names
from accounts.models import User
from games.models import Action, AuditEntry, Notice

_MOST_BEARERS = 4  # each costs a slow hash


class FormerNameBackend(ModelBackend):
    """Takes the old name until its bearer has read the notice that gives the new one."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if not username or password is None or "\0" in username:
            return None
        matches = (user for user in _once_called(username) if user.check_password(password))
        return next(filter(self.user_can_authenticate, matches), None)


def _once_called(name: str) -> list[User]:
    folded = names.fold(name)
    untold = Notice.objects.filter(kind=Notice.Kind.RENAME, read_at=None).values("user")
    renames = AuditEntry.objects.filter(
        action=Action.RENAME, player__in=untold, folded_names__startswith=folded
    )
    ids = [entry.player_id for entry in renames if names.fold(entry.player_name) == folded]
    return list(User.objects.filter(pk__in=ids).order_by("-pk")[:_MOST_BEARERS])
