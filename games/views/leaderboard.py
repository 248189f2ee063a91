from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Match
from games.models.rating import PROVISIONAL_MATCHES
from games.people import profiles

from . import PlayerRequest

PAGE_SIZE = 50


@login_required
@require_safe
def leaderboard(request: PlayerRequest) -> HttpResponse:
    asked = request.GET.get("pace", "").strip().lower()
    pace = asked if asked in Match.Pace.values else Match.Pace.LIVE.value
    board = profiles.leaderboard_for(request.user, pace)
    context = {
        "pace": pace,
        "paces": Match.Pace.choices,
        "page": Paginator(board.ranked(), PAGE_SIZE).get_page(request.GET.get("page")),
        "unranked": Paginator(board.provisional(), PAGE_SIZE).get_page(request.GET.get("unranked")),
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    if own := board.of(request.user):
        own_page = 1 + board.rows_above(own) // PAGE_SIZE
        context |= {"own": own, "own_rank": board.rank(own), "own_page": own_page}
        context["to_go"] = PROVISIONAL_MATCHES - own.matches
    return render(request, "ratings/leaderboard.html", context)
