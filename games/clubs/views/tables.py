"""Opening a table for the club, and coming to one from the club's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.clubs import tables
from games.engine import Refused
from games.engine.refusals import require
from games.matches.refusals import ClubRefusal, RoomRefusal
from games.models import Club, Match
from games.pages.requests import PlayerRequest, player_press, spend
from games.rates import Rate
from games.rooms import consent, invitations, one_press, waiting
from games.wording.refusals import reason

from . import find_as_member, reader


def summary(request: HttpRequest, club: Club, is_member: bool) -> dict[str, object]:
    """What `clubs/tables.html` shows."""
    user = reader(request)
    if not (user and is_member):
        return {}
    found = tables.listed(club, user)
    return {"tables": [(each, each.seats.all(), each.seat_of(user)) for each in found]}


@player_press
def open_table(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find_as_member(request, club_id)
    try:
        require(not club.closed_at, ClubRefusal.CLUB_CLOSED)
        spend(Rate.TABLES, request)
        return redirect(one_press.with_friends(request.user, club))
    except Refused as refused:
        messages.error(request, reason(refused.code))
        return redirect(club)


@player_press
def come(request: PlayerRequest, club_id: str, match_id: str) -> HttpResponse:
    """They sit down if it is still waiting, and otherwise watch."""
    club, user = find_as_member(request, club_id), request.user
    try:
        spend(Rate.ROOM_PRESSES, request)
        match = tables.open_to(club, user).without_secrets().filter(pk=match_id).first()
        require(match, RoomRefusal.TABLE_GONE)
        assert match
        invitations.admit(match, user)
        if match.status == Match.Status.WAITING:
            waiting.join(match.id, user, seen=request.POST.get("terms", consent.UNSEEN))
    except Refused as refused:
        messages.error(request, reason(refused.code))
        return redirect(club)
    return redirect("table", match.id)
