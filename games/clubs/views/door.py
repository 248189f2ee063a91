"""Where a club's poster and code lead: joining by its rule, and on the night, checking in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.forms.guests import GuestForm
from accounts.models import SiteSettings, User
from games import codes
from games.clubs import membership, nights
from games.engine import Refused
from games.engine.refusals import require
from games.guests import arrivals, devices
from games.matches.refusals import ClubRefusal, RoomRefusal
from games.models import Club, Notification, Tournament
from games.pages import polling
from games.pages.guessing import guess
from games.pages.requests import PlayerRequest, attempt, player_press
from games.rates import Rate
from games.tournaments import entering, terms
from games.tournaments.views.playing import come
from games.wording.refusals import reason

from . import find, own_tie, reader

Topic = Notification.ClubTopic


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def door(request: HttpRequest, club_id: str) -> HttpResponse:
    """Only a POST makes a guest or a member, so no crawler or link preview can."""
    club, user, is_sent = find(request, club_id), reader(request), request.method == "POST"
    tie = own_tie(request, club)
    if answer := polling.answer(request, "asking" if tie and tie.asked_at else ""):
        return answer
    if user and tie and tie.is_in:
        return _go_in(request, club, user)
    typed = (request.POST if is_sent else request.GET).get("code")
    try:
        code = _checked(request, club, typed or "") if typed or is_sent else ""
    except Refused as refused:
        form = GuestForm(request.POST) if is_sent and not user else None
        return show(request, club, form=form, problem=reason(refused.code))
    if not is_sent or _why_shut(request, club):
        return show(request, club, code)
    form = GuestForm(request.POST)
    user = user or arrivals.arrive_by(request, form)
    return _join(request, club, user, code) if user else show(request, club, code, form)


def _checked(request: HttpRequest, club: Club, typed: str) -> str:
    """The club's code, if its rule asks for that and they have given it."""
    if club.joining != Club.Joining.CODE:
        return ""
    code = codes.read(typed)
    require(guess(request, lambda: code == club.code), ClubRefusal.WRONG_CODE)
    return code


def _join(request: HttpRequest, club: Club, user: User, code: str) -> HttpResponse:
    def join() -> None:
        require(Rate.ROOM_PRESSES.spend(user.pk), RoomRefusal.TOO_OFTEN)
        membership.join(club.id, user, code)

    if attempt(request, join) and Club.objects.joined_by(user).contains(club):
        messages.success(request, _("Welcome to the club!"))
        return _go_in(request, club, user)
    return redirect(_address(club, code))


def _go_in(request: HttpRequest, club: Club, member: User) -> HttpResponse:
    """A press enters them in the night that its button named, even if it is a second tap."""
    if (night := nights.tonight(club, member)) is None:
        return redirect(club)
    if request.POST.get("night") == night.id:
        return come(request, night, member)
    return redirect(nights.way_in(night, member))


def show(
    request: HttpRequest,
    club: Club,
    code: str = "",
    form: GuestForm | None = None,
    problem: str = "",
) -> HttpResponse:
    """The page for someone who is not a member. `code` has been checked."""
    user, tie, site = reader(request), own_tie(request, club), SiteSettings.current()
    is_waiting = bool(tie and tie.asked_at and club.joining == Club.Joining.REQUEST)
    shut = None if is_waiting else _why_shut(request, club)
    # Until they have a right to come in, they are told nothing of the night.
    night = nights.tonight(club, user) if (code or not club.is_private) and not shut else None
    context = {
        "club": club,
        "problem": problem,
        "shut": reason(shut) if shut else "",
        "is_waiting": is_waiting,
        "was_declined": tie and club.notifications.filter(user=user, topic=Topic.DECLINED).exists(),
        "code": code,
        "needs_code": club.joining == Club.Joining.CODE and not code,
        "guest_form": form or (arrivals.name_form() if user is None and site.guests else None),
        "tonight": night,
        "is_on": night and nights.is_on(night),
        "terms_mark": night and _could_enter(night, user, site) and terms.mark(night),
        "redirect_field_value": _address(club, code),
    }
    return render(request, "clubs/door.html", context)


def _could_enter(night: Tournament, user: User | None, site: SiteSettings) -> bool:
    return bool(user and not user.is_guest) or entering.welcomes_guests(night, site)


def _why_shut(request: HttpRequest, club: Club) -> ClubRefusal | RoomRefusal | None:
    user = reader(request)
    if user and (refusal := membership.why_shut_out(user)):
        return refusal
    if devices.was_removed_from(request, club):
        return ClubRefusal.REMOVED_FROM_CLUB
    return membership.why_no_newcomer(club)


def _address(club: Club, code: str) -> str:
    return club.door_path if code else reverse("club_door", args=[club.id])


@player_press
def leave(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find(request, club_id)
    left = attempt(request, lambda: membership.leave(club.id, request.user))
    return redirect("clubs" if left else club)
