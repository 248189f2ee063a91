"""Personal tokens for the API, and what each may see and do."""

import re
import secrets
from datetime import datetime, timedelta
from enum import StrEnum
from hashlib import sha256

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from accounts import names
from accounts.models import User
from games import clock
from games.engine import SPECTATOR, Refused
from games.engine.refusals import require
from games.matches import announce
from games.matches.refusals import RoomRefusal
from games.models import Match, Token
from games.models.match import MatchQuerySet
from games.referee import OrderRefusal

MAX_TOKENS = 10
PREFIX = "fv_"  # so that people and scanners can tell what has leaked

_BEARER = re.compile(rf"\s*(?i:bearer) +({PREFIX}[A-Za-z0-9_-]{{43}})\s*")
_NOTE_USE_EVERY = timedelta(minutes=1)


class TokenRefusal(StrEnum):
    UNAUTHORIZED = "unauthorized"
    BARRED = "barred"
    READ_ONLY = "read_only"
    TOO_MANY_TOKENS = "too_many_tokens"
    NAME_IN_USE = "name_in_use"
    AMONG_PEOPLE = "among_people"
    RUNS_A_CLUB = "runs_a_club"


@transaction.atomic
def issue(user: User, name: str, scope: Token.Scope, nonce: str = "") -> str:
    """The secret, which is never stored. A token that plays marks its account for good.

    The same `nonce`, which must be unguessable, gets the same secret, as a form sent twice should.
    """
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    held, nonce, now = list(user.tokens.all()), nonce or secrets.token_urlsafe(), clock.now()
    for token in held:
        if names.plain(token.name) == names.plain(name):
            secret = _secret(user, name, nonce, token.created_at)
            repeat = token.digest == _digest(secret) and token.scope == scope
            require(repeat, TokenRefusal.NAME_IN_USE)
            return secret
    require(len(held) < MAX_TOKENS, TokenRefusal.TOO_MANY_TOKENS)
    if scope == Token.Scope.PLAY and not user.is_program:
        tables = _unfinished(user).without_secrets()
        require(all(match.welcomes_programs for match in tables), TokenRefusal.AMONG_PEOPLE)
        roles = user.memberships.running().filter(club__closed_at=None)
        require(not roles.exists(), TokenRefusal.RUNS_A_CLUB)
        user.is_program = True
        user.save(update_fields=["is_program"])
        for match in tables:
            announce.company_changed(match.id)
    secret = _secret(user, name, nonce, now)
    user.tokens.create(name=name, scope=scope, digest=_digest(secret), created_at=now)
    return secret


def revoke(user: User, token_id: int) -> bool:
    revoked, _ = user.tokens.filter(pk=token_id).delete()
    announce.user_changed(user.pk)
    return bool(revoked)


def identify(authorization: str) -> Token:
    """The token in an `Authorization` header, with its user as they are now."""
    bearer, now = _BEARER.fullmatch(authorization), clock.now()
    live = Token.objects.select_related("user").filter(user__is_active=True)
    token = live.filter(digest=_digest(bearer[1])).first() if bearer else None
    if token is None:
        raise Refused(TokenRefusal.UNAUTHORIZED)
    require(not token.user.sanctions.barring(now).exists(), TokenRefusal.BARRED)
    if token.used_at is None or now - token.used_at >= _NOTE_USE_EVERY:
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def viewpoint(token: Token, match: Match) -> int | None:
    """Where a program could not sit, none may look over a player's shoulder either."""
    seat = match.seat_of(token.user)
    if seat and (match.status == Match.Status.OVER or match.welcomes_programs):
        return seat.position
    return SPECTATOR


def why_not_play(token: Token, match: Match) -> StrEnum | None:
    if not token.plays:
        return TokenRefusal.READ_ONLY
    if match.seat_of(token.user) is None:
        return OrderRefusal.NOT_SEATED
    return None if match.welcomes_programs else RoomRefusal.NO_PROGRAMS


def _unfinished(user: User) -> MatchQuerySet:
    seats = user.seats.unfinished().filter(resigned=False)
    return Match.objects.filter(pk__in=seats.values("match"))


def _secret(user: User, name: str, nonce: str, made: datetime) -> str:
    """With the time in it, a form that is sent again cannot bring a revoked secret back."""
    parts = f"{user.pk} {made.timestamp()} {nonce} {name}"
    return PREFIX + urlsafe_base64_encode(salted_hmac(__name__, parts, algorithm="sha256").digest())


def _digest(secret: str) -> str:
    """A secret of 256 random bits needs no salt and no slow hash."""
    return sha256(secret.encode()).hexdigest()
