"""The lobby, and the ways to a table that take one press."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms.newcomers import RobotTrap
from accounts.models import SiteSettings, User
from games.clubs import directory as clubs
from games.engine import Refused
from games.engine.refusals import require
from games.guests import arrivals
from games.history import newcomers
from games.matches.refusals import RoomRefusal
from games.models import Club, Match
from games.pages.requests import PlayerRequest, player_press
from games.people.screen.alerts import alerts
from games.rates import Rate
from games.rooms import one_press, waiting
from games.rooms.forms.seats import LevelForm
from games.rooms.guided import guided_game
from games.solo import today
from games.wording.refusals import reason

from .forms import FilterForm, filters_in
from .listing import Listing
from .readers import readers
from .screen import own
from .screen.lists import lists, lists_for_guest


@never_cache
@require_safe
def front(request: HttpRequest) -> HttpResponse:
    """The site's own address is the lobby, unless its owner has given that to a club."""
    user = request.user if isinstance(request.user, User) else None
    chosen = SiteSettings.objects.values_list("front_club", flat=True).first()
    club = chosen and Club.objects.open_to(user).active().filter(pk=chosen).first()
    return redirect(club) if club else lobby(request)


@never_cache
@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "lobby/front.html")
    user, filters = request.user, filters_in(request.GET)
    reader, chosen = readers([user.pk])[user.pk], filters._asdict()
    context = {
        "alerts": alerts(user, "lobby/alerts.html"),
        "mine": own.tables([reader])[user.pk],
        "lists": lists_for_guest(reader) if user.is_guest else lists(Listing(), reader, filters),
        "today": today.of(user),
        "clubs": clubs.near_at_hand(user),
        "form": FilterForm(chosen),
        "filters": urlencode({name: value for name, value in chosen.items() if value}),
        "newcomer": not user.seats.exclude(match__status=Match.Status.WAITING).exists(),
    }
    return render(request, "lobby/lobby.html", context)


@player_press
def play_now(request: PlayerRequest) -> HttpResponse:
    return _sit(request, one_press.play_now)


@require_POST
def play_as_guest(request: HttpRequest) -> HttpResponse:
    def against_bots(user: User) -> Match:
        return one_press.against_bots(user, _level(request.POST["bots"], user))

    return _sit(request, against_bots if "bots" in request.POST else guided_game)


@require_POST
def play_friends(request: HttpRequest) -> HttpResponse:
    # Guests cost nothing to make, so their rooms are counted by address too. That comes first, so
    # that a refused press leaves no guest behind.
    is_member = request.user.is_authenticated and not request.user.is_guest
    if not (is_member or Rate.GUEST_ROOMS_BY_ADDRESS.spend(get_adapter().get_client_ip(request))):
        return _turn_away(request, reason(RoomRefusal.TOO_OFTEN))
    return _sit(request, one_press.with_friends)


@player_press
def play_bots(request: PlayerRequest, match_id: str = "") -> HttpResponse:
    """With `match_id`, the player gives up waiting at that table and plays bots instead."""

    def deal(user: User) -> Match:
        with suppress(Refused):
            waiting.leave(match_id, user)
        # If that table started just before they could leave it, they play there after all.
        started = Match.objects.of(user).filter(pk=match_id).first()
        return started or one_press.against_bots(user, _level(request.POST.get("level"), user))

    return _sit(request, deal)


@player_press
def challenge(request: PlayerRequest, user_id: int) -> HttpResponse:
    rival = get_object_or_404(User, pk=user_id)
    return _sit(request, lambda user: one_press.challenge(user, rival.username))


@player_press
def rematch(request: PlayerRequest, match_id: str) -> HttpResponse:
    offered = Match.objects.filter(
        rematch_of=match_id, rematch_of__seats__user=request.user, status=Match.Status.WAITING
    )
    if (match := offered.first()) and not offered.open_to(request.user).exists():
        return redirect("gone", match.id)
    return _sit(request, lambda user: one_press.rematch(match_id, user))


def _level(asked: str | None, user: User) -> int:
    """The site chooses for someone who has not."""
    form = LevelForm({"level": asked})
    return int(form.cleaned_data["level"] if form.is_valid() else newcomers.level_for(user))


def _sit(request: HttpRequest, find_table: Callable[[User], Match]) -> HttpResponse:
    """A visitor becomes a guest first. That takes a POST, so no crawler or link preview can."""
    if not (trap := RobotTrap(request.POST)).is_valid():
        return _turn_away(request, str(trap.non_field_errors()[0]))
    try:
        user = request.user if isinstance(request.user, User) else arrivals.arrive(request)
        require(Rate.TABLES.spend(user.pk), RoomRefusal.TOO_OFTEN)
        return redirect("table", find_table(user).id)
    except Refused as refused:
        return _turn_away(request, reason(refused.code))


def _turn_away(request: HttpRequest, why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect("lobby")
