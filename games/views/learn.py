"""Learning the game: the rules page, and the guided first game."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.engine import Refused
from games.rooms.guided import guided_game
from games.screens.wording.cards import ATTACKS, RACES, UNITS
from games.screens.wording.refusals import reason

from . import PlayerRequest


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    races = list(RACES)
    context = {
        "attacks": ATTACKS.items(),
        "races": RACES.items(),
        "units": [(f"{races[(n - 1) % len(races)]}{n}", name) for n, name in UNITS.items()],
    }
    return render(request, "learn/rules.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def learn(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            return redirect("table", guided_game(request.user).id)
        except Refused as refused:
            messages.error(request, reason(refused.code))
    return render(request, "learn/learn.html")
