from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from games import clock
from games.engine import STANDARD_DECK
from games.models import Rush
from games.screens.table.hints import hint
from games.solo import rush
from games.views import PlayerRequest

from . import open_to_visitors

MILLISECOND = timedelta(milliseconds=1)


@require_http_methods(["GET", "HEAD", "POST"])
@open_to_visitors("rush")
def page(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return render(request, "solo/rush.html")
    if request.method == "POST":
        rush.begin(user)
        return redirect("rush")
    if running := rush.running(user):
        starts_in = running.started_at - clock.now()
        context = {
            "rush": running,
            "starts_in": starts_in // MILLISECOND,
            "ends_in": (starts_in + rush.LENGTH) // MILLISECOND,
            "faces": [card for card in STANDARD_DECK.cards if card.race],
        }
        return render(request, "solo/rushing.html", context)
    last = user.rushes.order_by("pk").last()
    bests = {"best": rush.best(user), "board": rush.weekly_board(user)}
    return render(request, "solo/rush.html", bests | (_looking_back(last) if last else {}))


@login_required
@require_POST
def answers(request: PlayerRequest, rush_id: int) -> HttpResponse:
    own = get_object_or_404(request.user.rushes, pk=rush_id)
    rush.answer(own, request.POST.get("answers", ""))
    verdicts = [right for _, right in rush.marked(own)]
    return JsonResponse({"answers": own.answers, "score": own.score, "verdicts": verdicts})


def _looking_back(last: Rush) -> dict[str, object]:
    marked = rush.marked(last)
    missed = [
        (
            question,
            hint(
                (*question.hand, question.offer) if question.helps else question.hand, STANDARD_DECK
            ),
        )
        for question, right in marked
        if not right
    ]
    return {"last": last, "right": len(marked) - len(missed), "missed": missed}
