"""Whether a socket's login still holds. Channels would resolve the user once, and never again."""

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Sanction, User
from games import clock
from games.people import online


class Closed(IntEnum):
    """Daphne lets an application close only with 1000, or 3000 to 4999."""

    LOGGED_OUT = 4401
    BARRED = 4403
    NOT_FOUND = 4404
    NOT_READING = 4408
    REWOUND = 4409
    FLOODING = 4429


class Login(NamedTuple):
    """All that a check-in rested on."""

    session_key: str
    user_id: int
    password: str  # its hash
    sanctions: frozenset[int]  # in force


def check_in(session_key: str) -> tuple[User, Login] | Closed:
    """The user as they are now, or why they must go."""
    request = HttpRequest()
    request.session = SessionStore(session_key if session_key.isalnum() else None)
    user = auth.get_user(request)
    if not isinstance(user, User):
        return Closed.LOGGED_OUT
    sanctions = dict(user.sanctions.in_force(clock.now()).values_list("pk", "kind"))
    if set(sanctions.values()) - {Sanction.Kind.MUTE}:
        return Closed.BARRED
    online.mark(user)
    return user, Login(session_key, user.pk, user.password, frozenset(sanctions))


def plainly_sound(session_keys: Collection[str]) -> dict[str, tuple[User, Login]]:
    """As `check_in`, for many. Any with a doubt or a sanction is left out, and none is marked."""
    keys = [key for key in session_keys if key.isalnum()]
    rows = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = {row.session_key: row.get_decoded() for row in rows}
    ids = [
        session[auth.SESSION_KEY] for session in sessions.values() if auth.SESSION_KEY in session
    ]
    sanctioned = Sanction.objects.in_force(clock.now()).values("user")
    found = User.objects.filter(pk__in=ids, is_active=True).exclude(pk__in=sanctioned)
    users = {str(user.pk): user for user in found}
    return {
        key: (user, Login(key, user.pk, user.password, frozenset()))
        for key, session in sessions.items()
        if (user := users.get(session.get(auth.SESSION_KEY, "")))
        and session.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and constant_time_compare(
            session.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()
        )
    }


def changed(logins: Collection[Login]) -> set[Login]:
    """Those that must check in again. All are marked as online."""
    user_ids, keys = {each.user_id for each in logins}, [each.session_key for each in logins]
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    open_keys = set(sessions.values_list("pk", flat=True))
    users = User.objects.filter(pk__in=user_ids, is_active=True)
    rows = list(users.values_list("pk", "password", "seen_at"))
    passwords = {user_id: password for user_id, password, _ in rows}
    sanctions: dict[int, set[int]] = {}
    in_force = Sanction.objects.in_force(clock.now()).filter(user__in=user_ids)
    for user_id, sanction_id in in_force.values_list("user", "pk"):
        sanctions.setdefault(user_id, set()).add(sanction_id)
    online.mark_all({user_id: seen_at for user_id, _, seen_at in rows})
    return {
        login
        for login in logins
        if login.session_key not in open_keys
        or login.password != passwords.get(login.user_id)
        or login.sanctions != sanctions.get(login.user_id, set())
    }
