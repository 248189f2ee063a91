"""The limit on wrong invitation codes, which tables, tournaments and clubs share."""

from collections.abc import Callable
from typing import TypeVar

from allauth.account.adapter import get_adapter
from django.http import HttpRequest

from games.engine.refusals import require
from games.matches.refusals import RoomRefusal
from games.rates import Rate

Found = TypeVar("Found")


def guess(request: HttpRequest, look_up: Callable[[], Found]) -> Found:
    """Once over the limit, right codes are refused too, or guessing could go on."""
    counted = {Rate.WRONG_CODES_BY_ADDRESS: get_adapter().get_client_ip(request)}
    if request.user.is_authenticated:
        counted[Rate.WRONG_CODES] = request.user.pk
    require(all(rate.has_room(who) for rate, who in counted.items()), RoomRefusal.TOO_OFTEN)
    if not (found := look_up()):
        for rate, who in counted.items():
            rate.spend(who)
    return found
