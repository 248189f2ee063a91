"""Whether a socket's login still holds. Channels would resolve the user once, and never again."""

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from django.contrib import auth
from django.http import HttpRequest

from accounts import sessions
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

    session: str  # its digest
    user_id: int
    password: str  # its hash
    sanctions: frozenset[int]  # in force


def check_in(session_key: str) -> tuple[User, Login] | Closed:
    """The user as they are now, or why they must go."""
    request = HttpRequest()
    request.session = sessions.SessionStore(session_key)
    user = auth.get_user(request)
    if not isinstance(user, User):
        return Closed.LOGGED_OUT
    sanctions = dict(user.sanctions.in_force(clock.now()).values_list("pk", "kind"))
    if set(sanctions.values()) - {Sanction.Kind.MUTE}:
        return Closed.BARRED
    online.mark(user)
    return user, Login(sessions.digest(session_key), user.pk, user.password, frozenset(sanctions))


def plainly_sound(session_keys: Collection[str]) -> dict[str, tuple[User, Login]]:
    """As `check_in`, for many. Any with a doubt or a sanction is left out, and none is marked."""
    keys = {sessions.digest(key): key for key in session_keys}
    holders = sessions.holders(keys)
    sanctioned = Sanction.objects.in_force(clock.now()).values("user")
    users = User.objects.exclude(pk__in=sanctioned).in_bulk(
        [holder.user_id for holder in holders.values()]
    )
    return {
        keys[session]: (user, Login(session, user.pk, user.password, frozenset()))
        for session, holder in holders.items()
        if (user := users.get(holder.user_id)) and holder.is_still(user)
    }


def changed(logins: Collection[Login]) -> set[Login]:
    """Those that must check in again. All are marked as online."""
    user_ids, held = {each.user_id for each in logins}, [each.session for each in logins]
    still_open = set(sessions.unexpired().filter(pk__in=held).values_list("pk", flat=True))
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
        if login.session not in still_open
        or login.password != passwords.get(login.user_id)
        or login.sanctions != sanctions.get(login.user_id, set())
    }
