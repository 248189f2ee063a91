"""A tournament's pages. Its address is its invitation, so a visitor may look."""

from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.models import User
from games.models import Club, Tournament
from games.pages.requests import PlayerRequest, View
from games.tournaments.organising import is_run_by


def find(request: HttpRequest, tournament_id: str) -> Tournament:
    return get_object_or_404(Tournament.objects.open_to(reader(request)), pk=tournament_id)


def reader(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def leads_to_the_club(view: View) -> View:
    """A stranger who has the link to a members' night is shown the club's door."""

    @wraps(view)
    def guarded(request: HttpRequest, tournament_id: str) -> HttpResponse:
        try:
            response: HttpResponse = view(request, tournament_id)
        except Http404:
            night = Tournament.objects.filter(pk=tournament_id)
            club = Club.objects.filter(nights=tournament_id).first()
            if club is None or night.letting_in(reader(request)).exists():
                raise
            return redirect(club)
        return response

    return guarded


def find_to_run(request: PlayerRequest, tournament_id: str) -> Tournament:
    """For any page that only the organiser and their helpers may open."""
    tournament = find(request, tournament_id)
    if not is_run_by(tournament, request.user):
        raise PermissionDenied
    return tournament


def address_before_deal(tournament: Tournament) -> str:
    """Where to go after a press that may deal a round. Call it before acting on the press.

    A page that is loaded during a round only offers its player their table, since they may have
    left it on purpose. This one names the round before, so it takes them there even if the deal
    comes while it is loading.
    """
    return f"{tournament.get_absolute_url()}?round={tournament.rounds.count()}"
