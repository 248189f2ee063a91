"""Opening a table for the club, and coming to one from the club's page."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.models import User
from games.clubs import tables
from games.engine import Refused
from games.engine.refusals import require
from games.matches.refusals import ClubRefusal, RoomRefusal
from games.models import Club, Match, Seat
from games.pages.requests import PlayerRequest, player_press, spend
from games.rates import Rate
from games.rooms import consent, invitations, one_press, waiting
from games.wording.refusals import reason

from . import find_as_member


class Row(NamedTuple):
    """A table, as `clubs/tables.html` shows it."""

    match: Match
    seats: list[Seat]
    own: Seat | None

    @property
    def mark(self) -> tuple[object, ...]:
        """The row needs drawing again only if this has changed."""
        match = self.match
        return (match.id, match.status, match.agreement_mark, [seat.pk for seat in self.seats])


def rows(club: Club, member: User) -> list[Row]:
    found = tables.listed(club, member)
    return [Row(each, list(each.seats.all()), each.seat_of(member)) for each in found]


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
