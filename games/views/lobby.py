from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.engine import Refused
from games.forms import TableForm
from games.matches import waiting
from games.models import Match
from games.screens import lobby as screens
from games.screens.refusals import reason

from . import PlayerRequest


@never_cache
@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "lobby/front.html")
    context = {"tables": screens.lobby(request.user), "newcomer": not request.user.seats.exists()}
    return render(request, "lobby/lobby.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def new_table(request: PlayerRequest) -> HttpResponse:
    form = TableForm(request.POST if request.method == "POST" else None)
    match = form.match() if form.is_valid() else None
    if match:
        try:
            return redirect(waiting.open_table(request.user, match))
        except Refused as refused:
            form.add_error(None, reason(refused.code))
    context = {"form": form, "match": match if form.is_bound else Match()}
    return render(request, "lobby/new_table.html", context)


@login_required
@require_safe
def duration(request: PlayerRequest) -> HttpResponse:
    """How long the options now in the form would take."""
    form = TableForm(request.GET)
    return render(request, "lobby/duration.html", {"match": form.is_valid() and form.match()})
