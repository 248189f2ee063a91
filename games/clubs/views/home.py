"""A club's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.seasons import screen as seasons

from . import find, own_tie


@never_cache
@require_safe
def page(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find(request, club_id)
    tie = own_tie(request, club)
    is_member = bool(tie and tie.is_in)
    context = {
        "club": club,
        "tie": tie,
        "is_member": is_member,
        "runs": bool(tie and tie.runs and not club.closed_at),
    }
    if club.is_private and not is_member:
        return render(request, "clubs/door.html", context)
    context |= seasons.on_club_page(club, tie)
    return render(request, "clubs/club.html", context)
