"""A big screen, and its host's page for giving out and revoking the link."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import links
from games.clubs.views import find_to_run
from games.models import BigScreen, Club, Match, Tournament
from games.pages.requests import PlayerRequest, player_form, visible_match
from games.tournaments import organising, series
from games.tournaments.views import find


@never_cache
@require_safe
def show(request: HttpRequest, key: str) -> HttpResponse:
    """An empty page, which its socket fills in."""
    if request.headers.get("HX-Request"):
        # A screen that has long been cut off asks this before it reloads. If it reloaded while
        # the server was down, it would be left on the browser's error page.
        return HttpResponseClientRefresh()
    if not BigScreen.objects.filter(key=key).exists():
        return render(request, "big_screen/revoked.html", status=404)
    return render(request, "big_screen/page.html", {"key": key})


@player_form
def for_table(request: PlayerRequest, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    if not match.is_run_by(request.user.pk):
        raise PermissionDenied
    return _manage(request, BigScreen.objects.filter(match=match), "match", match)


@player_form
def for_tournament(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    # A series has one link for all its weeks, which is for whoever runs it now.
    weekly = tournament.series
    if not organising.is_run_by(series.latest(weekly) if weekly else tournament, request.user):
        raise PermissionDenied
    weeks = weekly.weeks.all() if weekly else [tournament]
    own = BigScreen.objects.filter(tournament__in=weeks)
    return _manage(request, own, "tournament", tournament)


@player_form
def for_club(request: PlayerRequest, club_id: str) -> HttpResponse:
    """One link goes on from each of its seasons to the next."""
    club = find_to_run(request, club_id)
    return _manage(request, BigScreen.objects.filter(club=club), "club", club)


def _manage(
    request: PlayerRequest, own: QuerySet[BigScreen], field: str, shown: Match | Tournament | Club
) -> HttpResponse:
    if request.method == "POST":
        if "revoke" in request.POST:
            own.delete()
        elif not own.exists():
            BigScreen.objects.get_or_create({"user": request.user}, **{field: shown})
        return redirect(request.path)
    link = (found := own.first()) and links.absolute(found.get_absolute_url(), request)
    context = {"link": link, "back": shown.get_absolute_url(), "of_club": field == "club"}
    return render(request, "big_screen/link.html", context)
