"""Invitations: following a link or a code, and inviting a player by name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.forms.entrance import SignupForm
from accounts.forms.guests import GuestForm
from accounts.models import SiteSettings, User
from games import codes
from games.engine import Refused
from games.engine.refusals import require
from games.guests import arrivals, devices
from games.guests.middleware import ask_to_register
from games.history.screen import previews
from games.matches.refusals import RoomRefusal
from games.models import Club, Match
from games.pages.guessing import guess
from games.pages.requests import PlayerRequest, attempt, player_press, spend
from games.rates import Rate
from games.rooms import consent, invitations, waiting
from games.tournaments import series
from games.wording.refusals import reason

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
        return render(request, "rooms/no_invitation.html", status=404)
    if isinstance(match, str):
        return redirect(match)
    if isinstance(request.user, User) and _is_welcome(request.user, match):
        followed = request.session.pop(_FOLLOWED, "") == match.id
        seen = request.session.pop(_TERMS_SEEN, consent.UNSEEN)
        return _enter(request, request.user, match, followed, seen)
    if _has_seat(match):  # or else they come only to watch
        request.session.update({_FOLLOWED: match.id, _TERMS_SEEN: match.agreement_mark})
    if request.user.is_authenticated and not _is_closed(match):
        return ask_to_register(request)
    return _welcome(request, match)


@require_POST
def join_as_guest(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST makes a guest or takes a seat, so no crawler or link preview can."""
    try:
        match = _find(request, code)
    except Refused:
        return render(request, "429.html", status=429)
    if match is None:
        return render(request, "rooms/no_invitation.html", status=404)
    if isinstance(match, str):
        return redirect(match)
    user, form = request.user, GuestForm(request.POST)
    if not (_is_welcome(user, match) if isinstance(user, User) else _has_room_for_a_guest(match)):
        return redirect("invitation", match.code)
    player = user if isinstance(user, User) else arrivals.arrive_by(request, form)
    if player is None:
        return _welcome(request, match, form)
    request.session.pop(_FOLLOWED, None)
    seen = request.POST.get("terms", consent.UNSEEN)
    return _enter(request, player, match, sit="watch" not in request.POST, seen=seen)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "rooms/code.html")
    user, typed = request.user, request.POST.get("code", "")
    try:
        if match := _find(request, typed):
            if isinstance(match, str):
                return redirect(match)
            if not (isinstance(user, User) and _is_welcome(user, match)):
                return redirect("invitation", match.code)
            require(Rate.ROOM_PRESSES.spend(user.pk), RoomRefusal.TOO_OFTEN)
            return _enter(request, user, match, sit=True, seen=consent.UNSEEN)
        problem = _("No open table, tournament or club has that code.")
    except Refused as refused:
        problem = reason(refused.code)
    return render(request, "rooms/code.html", {"code": typed[:100], "problem": problem})


@player_press
def invite(request: PlayerRequest, match_id: str) -> HttpResponse:
    try:
        spend(Rate.INVITATIONS, request)
        invitee = invitations.invite(match_id, request.user, request.POST.get("name", ""))
    except Refused as refused:
        return _answer(request, match_id, reason(refused.code), done=False)
    return _answer(request, match_id, _("Invited: {name}").format(name=invitee.username), done=True)


@player_press
def decline(request: PlayerRequest, match_id: str) -> HttpResponse:
    invitations.decline(match_id, request.user)
    return HttpResponse(status=204) if request.htmx else redirect("lobby")


def _find(request: HttpRequest, typed: str) -> Match | str | None:
    """A table, or else the address of the tournament or the club's door that has this code."""

    def look_up() -> Match | str | None:
        if match := invitations.find(typed):
            return _door_instead(request, match) or match
        if tournament := invitations.find_tournament(typed):
            return series.current(tournament).get_absolute_url()
        club = Club.objects.filter(code=codes.read(typed)).first()
        return club.door_path if club else None

    return guess(request, look_up)


def _door_instead(request: HttpRequest, match: Match) -> str:
    """An address at the table's club, if the club keeps them from the table."""
    user, club = request.user, match.club
    if club is None:
        return ""
    if isinstance(user, User) and (match.seat_of(user) or match.members_among([user.pk])):
        return ""
    if devices.was_removed_from(request, club):
        return reverse("club_door", args=[club.id])  # which says so
    return club.get_absolute_url() if match.members_only else ""


def _is_welcome(user: User, match: Match) -> bool:
    return match.welcomes_guests or not user.is_guest or match.seat_of(user) is not None


def _has_seat(match: Match) -> bool:
    return match.status == Match.Status.WAITING and len(match.names) < match.seat_count


def _is_closed(match: Match) -> bool:
    """It has started, and nobody new may even watch."""
    return match.status != Match.Status.WAITING and not match.spectators


def _has_room_for_a_guest(match: Match) -> bool:
    """To sit or to watch."""
    return match.welcomes_guests and not _is_closed(match) and SiteSettings.current().guests


def _welcome(request: HttpRequest, match: Match, form: GuestForm | None = None) -> HttpResponse:
    """What a visitor sees, and a messenger's preview is made from."""
    if form is None and _has_room_for_a_guest(match):
        form = arrivals.name_form()
    context = {
        "match": match,
        "guest_form": form,
        "closed": _is_closed(match),
        "form": SignupForm(),
        "has_seat": _has_seat(match),
        "preview": previews.of_invitation(match),
        "redirect_field_value": reverse("invitation", args=[match.code]),
    }
    return render(request, "rooms/invitation.html", context)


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
    response = render(request, "rooms/invited.html", {"text": text, "done": done})
    if done:
        response["HX-Trigger"] = "taken"
    return response
