"""Making players and tables through the site's own services. It runs in `Site.call`'s process."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.db import transaction

from accounts.models import User
from games.models import Match, Token
from games.people import tokens
from games.rooms import waiting

from .tables import Player, Table


@transaction.atomic
def make_players(count: int) -> list[Player]:
    """With no password, since hashing one takes longer than all the rest."""
    first = User.objects.count()
    return [_log_in(User.objects.create_user(f"player{first + n}")) for n in range(count)]


@transaction.atomic
def start_table(
    players: Sequence[Player], bots: int, seed: bytes | None, options: dict[str, Any]
) -> Table:
    users = User.objects.in_bulk([player.user_id for player in players])
    host, *others = (users[player.user_id] for player in players)
    match = waiting.open_table(host, Match(seat_count=len(players) + bots, **options))
    for other in others:
        waiting.join(match.id, other)
    for _ in range(bots):
        waiting.add_bot(match.id, host)
    if not match.starts_when_full:
        waiting.start(match.id, host, seed)
    seated = dict(match.seats.values_list("user", "position"))  # by lot, if it is rated
    return Table(match.id, tuple(sorted(players, key=lambda player: seated[player.user_id])))


def make_program() -> Player:
    """Its `cookie` is an Authorization header."""
    [player] = make_players(1)
    secret = tokens.issue(User.objects.get(pk=player.user_id), "rig", Token.Scope.PLAY)
    return replace(player, cookie=f"Bearer {secret}")


def _log_in(user: User) -> Player:
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return Player(user.pk, user.username, f"{settings.SESSION_COOKIE_NAME}={session.session_key}")
