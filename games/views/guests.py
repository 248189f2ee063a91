"""A guest's own first page, and playing in one press."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.forms.newcomers import RobotTrap
from accounts.models import User
from games.engine import Refused
from games.engine.refusals import require
from games.guests import arrivals
from games.history import newcomers
from games.matches.refusals import RoomRefusal
from games.rates import Rate
from games.rooms import one_press
from games.rooms.guided import guided_game
from games.screens.chat_and_alerts import alerts
from games.screens.lobby.screen import mine
from games.screens.wording.bots import PERSONAS
from games.screens.wording.refusals import reason
from games.tournaments import listing


def home(request: HttpRequest, guest: User) -> HttpResponse:
    """In place of the lobby."""
    context = {
        "alerts": alerts(guest, "lobby/alerts.html"),
        "mine": mine(guest),
        "tournaments": listing.in_lobby(guest),
        "personas": PERSONAS.values(),
        "usual": PERSONAS[newcomers.level_for(guest)],
    }
    return render(request, "guests/home.html", context)


@require_POST
def play_as_guest(request: HttpRequest) -> HttpResponse:
    """Only a POST makes a guest, so no crawler or link preview can."""
    trap = RobotTrap(request.POST)
    if not trap.is_valid():
        messages.error(request, str(trap.non_field_errors()[0]))
        return redirect("lobby")
    try:
        user = request.user if isinstance(request.user, User) else arrivals.arrive(request)
        require(Rate.TABLES.spend(user.pk), RoomRefusal.TOO_OFTEN)
        if "bots" in request.POST:
            return redirect("table", one_press.against_bots(user, newcomers.level_for(user)).id)
        return redirect("table", guided_game(user).id)
    except Refused as refused:
        messages.error(request, reason(refused.code))
        return redirect("lobby")
