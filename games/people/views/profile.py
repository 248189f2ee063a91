"""A player's page, and what others can do about them there or on their list of friends."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.models import User
from games.models.match import ID_LENGTH
from games.pages.requests import PlayerRequest, attempt, player_page, player_press
from games.people import profiles
from games.people.refusals import PeopleRefusal
from games.people.screen.cabinet import cabinet
from games.ratings.screen import rating_chart
from games.wording.refusals import reason


@player_page
def profile(request: PlayerRequest, user_id: int) -> HttpResponse:
    seen = profiles.seen_by(
        request.user, get_object_or_404(profiles.known_to(request.user), pk=user_id)
    )
    context = {
        "player": seen.player,
        "tie": seen.tie,
        "details": seen.details,
        "ratings": [
            (each, rating_chart(each.rating, each.recent))
            for each in (seen.details.ratings if seen.details else ())
        ],
        "cabinet": cabinet(seen.player, request.user) if seen.details else None,
        "met_at": request.GET.get("match", ""),  # handed on, for a report to name the table
    }
    return render(request, "people/profile.html", context)


@player_press
def act(
    request: PlayerRequest, user_id: int, action: Callable[[User, User], object]
) -> HttpResponse:
    """The route gives the `action`, such as blocking."""
    other = profiles.known_to(request.user).filter(pk=user_id).first()
    if other is None:  # deleted since the page was drawn
        messages.error(request, reason(PeopleRefusal.OUT_OF_REACH))
        return redirect("front" if request.user.is_guest else "friends")
    attempt(request, lambda: action(request.user, other))
    if "from_list" in request.POST:
        return redirect("friends")
    met_at = request.POST.get("match", "")[:ID_LENGTH]
    return redirect(reverse("profile", args=[user_id], query={"match": met_at} if met_at else None))
