"""A replay. Its address says which move is shown and from where, so any of it can be linked."""

from bisect import bisect_left

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history import replay as history
from games.history import review
from games.models import Match
from games.screens.table.replay import Vantage, replayed
from games.screens.wording import remarks

from . import PlayerRequest, visible_match


@never_cache
@login_required
@require_safe
def replay(request: PlayerRequest, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    if match.status == Match.Status.WAITING:
        return redirect(match)
    over, vantage = match.status == Match.Status.OVER, _vantage(request, match)
    moves = history.moves(match.id)
    number = min(max(_number(request.GET.get("move")) or 1, 1), len(moves))

    ends = [move.last for move in moves]
    found = review.marks(match.id, vantage.seat or 0) if over else ()
    marks = {bisect_left(ends, mark.sequence) + 1: mark for mark in found}
    at = history.position(match.id, moves[number - 1])
    parts = replayed(match, at, vantage, marks.get(number), animated="animated" in request.GET)
    if request.htmx:
        return HttpResponse("".join(map(str, parts.values())))

    names = match.names
    context = {
        "match": match,
        "parts": parts,
        "seats": [parts[f"seat_{position}"] for position in range(match.seat_count)],
        "over": over,
        "vantage": vantage,
        "number": number,
        "moves": len(moves),
        "deals": [n for n, move in enumerate(moves, 1) if n == 1 or move.deal > moves[n - 2].deal],
        "marks": [
            (n, mark, remarks.headline(mark), remarks.advice(mark, names))
            for n, mark in marks.items()
        ],
    }
    return render(request, "replay/replay.html", context)


def _vantage(request: PlayerRequest, match: Match) -> Vantage:
    """Until the match is over there is only the reader's own."""
    own = match.seat_of(request.user)
    seat = own.position if own else None
    if match.status != Match.Status.OVER:
        return Vantage(seat)
    asked = _number(request.GET.get("seat"))
    if asked is not None and 1 <= asked <= match.seat_count:
        seat = asked - 1
    return Vantage(seat or 0, open_hands=request.GET.get("hands") == "open")


def _number(text: str | None) -> int | None:
    return int(text) if text and len(text) < 10 and text.isdecimal() else None
