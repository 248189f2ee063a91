"""A club's nights: planning one, saying whether you are coming, and the list of them all."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs import adopting, nights
from games.models import Tournament
from games.pages.requests import PlayerRequest, attempt, number, player_form, player_press, spend
from games.rates import Rate
from games.tournaments import directory, entering
from games.tournaments.views import organising, playing

from . import find_as_member, find_to_read, find_to_run, own_tie, reader, runs


@never_cache
@require_safe
def page(request: HttpRequest, club_id: str) -> HttpResponse:
    club, user = find_to_read(request, club_id), reader(request)
    tie, page_number = own_tie(request, club), number(request.GET.get("page")) or 1
    context = {
        "club": club,
        "is_member": bool(tie and tie.is_in),
        "runs": runs(request, club),
        "page": directory.page(nights.past(club, user), page_number, request.user.pk),
    }
    if page_number == 1:
        context["nights"] = nights.ahead(club, user)
    if user and context["runs"]:
        context["own"] = adopting.candidates(user).select_related("series")[: directory.PAGE_SIZE]
    return render(request, "clubs/nights.html", context)


@player_form
def plan(request: PlayerRequest, club_id: str) -> HttpResponse:
    return organising.plan(request, find_to_run(request, club_id))


@player_press
def adopt(request: PlayerRequest, club_id: str) -> HttpResponse:
    club, chosen = find_to_run(request, club_id), request.POST.get("tournament", "")
    if attempt(request, lambda: spend(Rate.TOURNAMENT_CHANGES, request)) and attempt(
        request, lambda: adopting.adopt(club.id, chosen, request.user)
    ):
        messages.success(request, _("It now belongs to the club, with all its results."))
    return redirect("club_nights", club.id)


@player_press
def answer(request: PlayerRequest, club_id: str, tournament_id: str) -> HttpResponse:
    """A button sends `coming`, with the mark of the night's terms, or else `away`."""
    club, user, sent = find_as_member(request, club_id), request.user, request.POST
    night = get_object_or_404(Tournament.objects.open_to(user), club=club, pk=tournament_id)
    if ("coming" in sent) == ("away" in sent):
        return HttpResponseBadRequest()

    def decline() -> None:
        spend(Rate.ROOM_PRESSES, request)
        entering.decline(night.id, user)

    if "away" in sent:
        attempt(request, decline)
    else:
        to_the_night = playing.come(request, night, user, sent["coming"])
        if nights.is_on(night):  # They must be on its page for the deal.
            return to_the_night
    if "listed" in request.GET:
        return redirect(reverse("club_nights", args=[club.id], fragment=f"night-{night.id}"))
    return redirect(club)
