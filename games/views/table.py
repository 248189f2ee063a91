from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history import present
from games.models import Match
from games.screens.lobby import room
from games.screens.table import TableScreen

from . import PlayerRequest, visible_match


@never_cache
@login_required
@require_safe
def table(request: PlayerRequest, match_id: str) -> HttpResponse:
    """One address for a table's whole life, so that a shared link keeps working."""
    match = visible_match(request, match_id)
    if match.status == Match.Status.WAITING:
        address = (
            settings.SITE_URL + request.path
            if settings.SITE_URL
            else request.build_absolute_uri(request.path)
        )
        return render(
            request,
            "room/room.html",
            {"match": match, "room": room(match, request.user), "address": address},
        )

    seat = match.seat_of(request.user)
    _, update = present.catch_up(match.id, seat.position if seat else None)
    parts = TableScreen(match.id, match.names, match.guided).whole(update)
    seats = [parts[f"seat_{position}"] for position in range(match.seat_count)]
    context = {"match": match, "parts": parts, "seats": seats, "seat": seat}
    return render(request, "table/table.html", context)
