"""Django's own ways of ending a login, passed on to the sockets that are still open."""

from typing import Any

from allauth.account.signals import password_reset
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import sessions
from accounts.models import User
from games.matches import announce


@receiver(user_logged_out)
def _logged_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    # Django sends this before it ends the session, so a socket that looked would still find it.
    if user:
        announce.user_changed(user.pk, sessions.digest(request.session.session_key))


@receiver(password_reset)
def _recovered(user: User, **_: Any) -> None:
    """Whoever had the old password may have made a token with it."""
    user.tokens.all().delete()
    announce.user_changed(user.pk)


@receiver([post_save, post_delete], sender=User)
def _account_changed(instance: User, **_: Any) -> None:
    """It may have a new password, or have been closed."""
    announce.user_changed(instance.pk)
