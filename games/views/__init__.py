"""Pages: read the request, call a service, render."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from games.models import Match


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User
    htmx: HtmxDetails


def visible_match(request: PlayerRequest, match_id: str) -> Match:
    return get_object_or_404(Match.objects.visible_to(request.user).listed(), pk=match_id)
