"""Whether a socket's login still holds. Channels resolves the user once, and never looks again."""

from enum import IntEnum
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from accounts.models import User
from games import clock
from games.people import online


class Closed(IntEnum):
    """Daphne lets an application close only with 1000, or 3000 to 4999."""

    LOGGED_OUT = 4401
    BARRED = 4403
    NOT_FOUND = 4404
    FLOODING = 4429


def check_in(session_key: str | None) -> User | Closed:
    """The user as they are now, or why they must go."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    if not isinstance(user, User):
        return Closed.LOGGED_OUT
    if user.sanctions.barring(clock.now()).exists():
        return Closed.BARRED
    online.mark(user)
    return user
