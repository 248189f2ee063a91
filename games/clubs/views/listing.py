"""The lists of clubs, and of a club's members."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs import directory
from games.clubs.forms import SearchForm
from games.models import Member
from games.pages.requests import PlayerRequest, number, player_page

from . import find_to_read, reader, runs

CLUBS_ON_A_PAGE, MEMBERS_ON_A_PAGE = 24, 60


@player_page
def clubs(request: PlayerRequest) -> HttpResponse:
    user, words = request.user, SearchForm(request.GET).words
    found = Paginator(directory.to_find(user, words), CLUBS_ON_A_PAGE)
    context = {"own": directory.own(user), "asked": directory.asked_by(user), "words": words}
    context["page"] = found.get_page(number(request.GET.get("page")))
    return render(request, "clubs/clubs.html", context)


@never_cache
@require_safe
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    """Organisers can also list everyone else who has come, left or been removed."""
    club, words = find_to_read(request, club_id), SearchForm(request.GET).words
    organises = runs(request, club)
    others, is_in = organises and "others" in request.GET, Q(status=Member.Status.IN)
    rows = directory.people(club, reader(request), words).filter(~is_in if others else is_in)
    page = Paginator(rows, MEMBERS_ON_A_PAGE).get_page(number(request.GET.get("page")))
    context = {"club": club, "runs": organises, "others": others, "words": words, "page": page}
    return render(request, "clubs/members.html", context)
