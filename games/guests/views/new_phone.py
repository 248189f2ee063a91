"""A guest's QR code for another phone, and the page that it, or an organiser's, opens there."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import guest_keys, known_devices, links, new_phones, one_time_keys
from accounts.forms.entrance import adopt_device_settings
from accounts.middleware import apply_preferences
from accounts.models import User
from games.engine import Refused
from games.engine.refusals import require
from games.guests import arrivals, changing_phones, devices, endings
from games.matches.refusals import RoomRefusal, TournamentRefusal
from games.models import Match
from games.pages.requests import PlayerRequest, player_form, spend
from games.rates import Rate
from games.rooms.screen.links import qr_code
from games.tournaments import handing_over
from games.tournaments.handing_over import Offer
from games.wording.refusals import reason


def code_context(
    request: PlayerRequest, check: Callable[[], object], new_key: Callable[[], str]
) -> dict[str, object]:
    """For `guests/phone_code.html`. Only a press makes a key. `check` raises `Refused`."""
    try:
        check()
        if request.method != "POST":
            return {}
        spend(Rate.ROOM_PRESSES, request)
        link = links.absolute(one_time_keys.path("new_phone", new_key()), request)
    except Refused as refused:
        return {"why_not": reason(refused.code)}
    return {"invitation": {"link": link, "qr": qr_code(link)}}


@player_form
def leave_phone(request: PlayerRequest) -> HttpResponse:
    if not (guest := request.user).is_guest:
        return redirect("settings")
    check = partial(changing_phones.require_movable, guest)
    context = code_context(request, check, partial(new_phones.new_key, guest))
    return render(request, "guests/leave_phone.html", context)


@one_time_keys.keyed_page
def new_phone(request: HttpRequest, key: str) -> HttpResponse:
    user, cookie = request.user, new_phones.cookie_for(request, key)
    guest, detail = new_phones.read(key)
    offer = handing_over.offer(guest, detail) if guest and detail else None
    if detail and not offer:
        guest = None
    here = user if isinstance(user, User) else guest_keys.guest_of(request)
    has_account = here is not None and not here.is_guest
    context: dict[str, object] = {"guest": guest, "here": here}
    context["tournament"] = offer and offer.entry.tournament
    if guest and here != guest and not has_account:
        try:
            _check(request, guest, offer, here)
            # The page said what would become of this phone's guest, so it must be the same one.
            if request.POST.get("here") == str(here.pk if here else ""):
                _move(request, key, guest, offer, here)
                context["guest"] = None  # The key is spent, if only by someone quicker.
        except Refused as refused:
            context["why_not"] = reason(refused.code)
    if not has_account and (arrived := guest_keys.holder(cookie)):
        return _welcome(request, cookie, arrived, offer, here)
    status = 200 if context["guest"] else 404
    return render(request, "guests/new_phone.html", context, status=status)


def _check(request: HttpRequest, guest: User, offer: Offer | None, here: User | None) -> None:
    require(not devices.is_barred(request), RoomRefusal.DEVICE_BARRED)
    if offer is None:
        changing_phones.require_movable(guest)
        return
    handing_over.movable_guest(offer.entry)
    require(not devices.was_removed(request, offer.entry.tournament), TournamentRefusal.OWN_PLACE)
    if here:
        handing_over.require_no_rival(here, offer.entry)


@transaction.atomic
def _move(
    request: HttpRequest, key: str, guest: User, offer: Offer | None, here: User | None
) -> None:
    """A refusal leaves the key unspent, for another phone to try."""
    if not one_time_keys.spend(key):
        return
    cookie = new_phones.cookie_for(request, key)
    if offer is None:
        changing_phones.move(guest, cookie)
        return
    heir = handing_over.hand_over(offer, here)
    guest_keys.give(heir, cookie)
    if here is None:
        adopt_device_settings(request, heir)


def _welcome(
    request: HttpRequest, cookie: str, guest: User, offer: Offer | None, here: User | None
) -> HttpResponse:
    if here and here != guest:  # A browser has one guest, so this ends its own.
        endings.log_out(here)
    request.COOKIES[guest_keys.COOKIE] = cookie
    apply_preferences(request, guest)
    arrivals.log_in(request, guest)
    messages.success(request, _("You are now {name} on this phone.").format(name=guest.username))
    response = redirect(_where_they_play(guest))
    if offer:  # Whatever is later imposed on the first guest then holds here too.
        known_devices.remember(request, response, offer.guest)
    return response


def _where_they_play(guest: User) -> str:
    seats = guest.seats.still_held().filter(match__status=Match.Status.PLAYING)
    if seat := seats.order_by("pk").last():
        return reverse("table", args=[seat.match_id])
    entry = guest.entries.filter(tournament__ended_at=None).order_by("pk").last()
    return entry.tournament.get_absolute_url() if entry else "front"
