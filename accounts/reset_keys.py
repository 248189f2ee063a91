"""The key in a password reset link, which nobody can work out from a copy of the data."""

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator

from .models import User
from .sessions import SessionStore

_TOKEN = "reset_token"


class ResetKeys(PasswordResetTokenGenerator):
    """Django's token follows from the user's row and the secret key, and a backup holds both.

    So the token stays here, in a session of its own, and the link has that session's random key.
    It still ends as Django's does: after a day, a log-in, or a new password or address.
    """

    def make_token(self, user: User) -> str:
        kept = SessionStore()
        kept[_TOKEN] = super().make_token(user)
        kept.set_expiry(settings.PASSWORD_RESET_TIMEOUT)
        kept.create()
        return str(kept.session_key)

    def check_token(self, user: User | None, token: str | None) -> bool:
        return super().check_token(user, SessionStore(token).get(_TOKEN))
