"""Invitations: following a link or a code, and inviting a player by name."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.forms import SignupForm
from accounts.models import User
from games.engine import Refused
from games.matches.refusals import RoomRefusal
from games.models import Match
from games.rates import Rate
from games.rooms import consent, invitations, waiting
from games.screens.wording.refusals import reason

from . import PlayerRequest, attempt, spend

_FOLLOWED, _TERMS_SEEN = "followed_invitation", "terms_seen"


@never_cache
@require_safe
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """A visitor who signs up here comes back to it, and is seated with no further press."""
    try:
        match = _find(request, code)
    except Refused:
        return render(request, "429.html", status=429)
    if match is None:
        return render(request, "room/no_invitation.html", status=404)
    if request.user.is_authenticated:
        followed = request.session.pop(_FOLLOWED, "") == match.id
        seen = request.session.pop(_TERMS_SEEN, consent.UNSEEN)
        return _enter(request, request.user, match, followed, seen)
    request.session.update({_FOLLOWED: match.id, _TERMS_SEEN: match.agreement_mark})
    context = {"match": match, "form": SignupForm(), "redirect_field_value": request.path}
    return render(request, "room/invitation.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "room/code.html")
    typed = request.POST.get("code", "")
    try:
        if match := _find(request, typed):
            spend(Rate.ROOM_PRESSES, request)
            return _enter(request, request.user, match, sit=True, seen=consent.UNSEEN)
        problem = _("No open table has that code.")
    except Refused as refused:
        problem = reason(refused.code)
    return render(request, "room/code.html", {"code": typed[:100], "problem": problem})


@login_required
@require_POST
def invite(request: PlayerRequest, match_id: str) -> HttpResponse:
    try:
        spend(Rate.INVITATIONS, request)
        invitee = invitations.invite(match_id, request.user, request.POST.get("name", ""))
    except Refused as refused:
        return _answer(request, match_id, reason(refused.code), done=False)
    return _answer(request, match_id, _("Invited: {name}").format(name=invitee.username), done=True)


@login_required
@require_POST
def decline(request: PlayerRequest, match_id: str) -> HttpResponse:
    invitations.decline(match_id, request.user)
    return HttpResponse(status=204) if request.htmx else redirect("lobby")


def _find(request: HttpRequest, typed: str) -> Match | None:
    """Once over the limit, right codes are refused too, or guessing could go on."""
    counted = {Rate.WRONG_CODES_BY_ADDRESS: get_adapter().get_client_ip(request)}
    if request.user.is_authenticated:
        counted[Rate.WRONG_CODES] = request.user.pk
    if not all(rate.has_room(who) for rate, who in counted.items()):
        raise Refused(RoomRefusal.TOO_OFTEN)
    match = invitations.find(typed)
    if match is None:
        for rate, who in counted.items():
            rate.spend(who)
    return match


def _enter(request: HttpRequest, user: User, match: Match, sit: bool, seen: str) -> HttpResponse:
    invitations.admit(match, user)
    if not Match.objects.visible_to(user).filter(pk=match.id).exists():
        return redirect("gone", match.id)
    if sit and match.status == Match.Status.WAITING:
        attempt(request, lambda: waiting.join(match.id, user, seen=seen))
    return redirect("table", match.id)


def _answer(request: PlayerRequest, match_id: str, text: str, done: bool) -> HttpResponse:
    if not request.htmx:
        messages.add_message(request, messages.SUCCESS if done else messages.ERROR, text)
        return redirect("table", match_id)
    response = render(request, "room/invited.html", {"text": text, "done": done})
    if done:
        response["HX-Trigger"] = "taken"
    return response
