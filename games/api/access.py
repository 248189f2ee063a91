"""Who is calling, and whether they may."""

from django.http import HttpRequest
from ninja.security.http import HttpAuthBase

from games.engine import Refused
from games.engine.refusals import require
from games.matches.refusals import RoomRefusal
from games.models import Match, Token
from games.people import tokens
from games.people.tokens import TokenRefusal
from games.rates import Rate
from games.referee import OrderRefusal


class Call(HttpRequest):
    """A request that has passed `PersonalToken`."""

    auth: Token


class PersonalToken(HttpAuthBase):
    openapi_scheme = "bearer"
    openapi_description = "Made at /accounts/tokens/. Any method but GET needs one that plays."

    def __call__(self, request: HttpRequest) -> Token:
        token = tokens.identify(request.headers.get("Authorization", ""))
        require(Rate.API.spend(token.user_id), OrderRefusal.TOO_FAST)
        require(token.plays or request.method == "GET", TokenRefusal.READ_ONLY)
        return token


def visible_table(request: Call, table_id: str) -> Match:
    match = Match.objects.visible_to(request.auth.user).listed().filter(pk=table_id).first()
    if match is None:
        raise Refused(RoomRefusal.TABLE_GONE)
    return match


def spend(rate: Rate, request: Call) -> None:
    require(rate.spend(request.auth.user_id), RoomRefusal.TOO_OFTEN)
