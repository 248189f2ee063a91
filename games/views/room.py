"""What can be done in a waiting room. Each action leads back to it, with a word if refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.engine import Refused
from games.forms import BoastForm
from games.matches import waiting
from games.screens.refusals import reason

from . import PlayerRequest


@login_required
@require_POST
def join(request: PlayerRequest, match_id: str) -> HttpResponse:
    with _explained(request):
        waiting.join(match_id, request.user)
        return redirect("table", match_id)
    return redirect("lobby")


@login_required
@require_POST
def leave(request: PlayerRequest, match_id: str) -> HttpResponse:
    with _explained(request):
        waiting.leave(match_id, request.user)
    return redirect("lobby")


@login_required
@require_POST
def boast(request: PlayerRequest, match_id: str) -> HttpResponse:
    form = BoastForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    with _explained(request):
        waiting.boast(match_id, request.user, form.cleaned_data["ear_hair"])
    return redirect("table", match_id)


@login_required
@require_POST
def add_bot(request: PlayerRequest, match_id: str) -> HttpResponse:
    with _explained(request):
        waiting.add_bot(match_id, request.user)
    return redirect("table", match_id)


@login_required
@require_POST
def remove_bot(request: PlayerRequest, match_id: str, position: int) -> HttpResponse:
    with _explained(request):
        waiting.remove_bot(match_id, request.user, position)
    return redirect("table", match_id)


@login_required
@require_POST
def start(request: PlayerRequest, match_id: str) -> HttpResponse:
    # A second press of Start should simply lead to the table.
    with _explained(request, unless=waiting.RoomRefusal.TABLE_STARTED):
        waiting.start(match_id, request.user)
    return redirect("table", match_id)


@contextmanager
def _explained(request: PlayerRequest, unless: waiting.RoomRefusal | None = None) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        if refused.code != unless:
            messages.error(request, reason(refused.code))
