"""What can be done in a waiting room. A refusal is explained on the next page."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from games.engine import Refused
from games.forms import BoastForm
from games.matches import waiting
from games.matches.rooms import RoomRefusal
from games.screens.refusals import reason

from . import PlayerRequest


@login_required
@require_POST
def join(request: PlayerRequest, match_id: str) -> HttpResponse:
    seated = _attempt(request, lambda: waiting.join(match_id, request.user))
    return redirect("table", match_id) if seated else redirect("lobby")


@login_required
@require_POST
def leave(request: PlayerRequest, match_id: str) -> HttpResponse:
    _attempt(request, lambda: waiting.leave(match_id, request.user))
    return redirect("lobby")


@login_required
@require_POST
def boast(request: PlayerRequest, match_id: str) -> HttpResponse:
    form = BoastForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    ear_hair = form.cleaned_data["ear_hair"]
    return _stay(request, match_id, lambda: waiting.boast(match_id, request.user, ear_hair))


@login_required
@require_POST
def add_bot(request: PlayerRequest, match_id: str) -> HttpResponse:
    return _stay(request, match_id, lambda: waiting.add_bot(match_id, request.user))


@login_required
@require_POST
def remove_bot(request: PlayerRequest, match_id: str, position: int) -> HttpResponse:
    return _stay(request, match_id, lambda: waiting.remove_bot(match_id, request.user, position))


@login_required
@require_POST
def start(request: PlayerRequest, match_id: str) -> HttpResponse:
    def start_unless_started() -> None:
        try:
            waiting.start(match_id, request.user)
        except Refused as refused:
            if refused.code is not RoomRefusal.TABLE_STARTED:  # by a double press
                raise

    return _stay(request, match_id, start_unless_started)


def _stay(request: PlayerRequest, match_id: str, action: Callable[[], None]) -> HttpResponse:
    done = _attempt(request, action)
    if not request.htmx:
        return redirect("table", match_id)
    # The room's socket shows the change.
    return HttpResponse(status=204) if done else HttpResponseClientRefresh()


def _attempt(request: PlayerRequest, action: Callable[[], None]) -> bool:
    try:
        action()
    except Refused as refused:
        messages.error(request, reason(refused.code))
        return False
    return True
