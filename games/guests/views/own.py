"""A guest's own pages, and what becomes of a guest after a log-in."""

from contextlib import suppress
from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.utils.html import escape
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts import guest_keys, guests
from accounts.forms.guests import RenameForm
from accounts.models import User
from games.engine import Refused
from games.engine.refusals import require
from games.guests import endings, moving
from games.matches import announce
from games.matches.refusals import RoomRefusal
from games.models import Match, Tournament
from games.pages.requests import PlayerRequest, player_form
from games.people import chat
from games.rates import Rate
from games.wording.refusals import reason


@player_form
def rename_guest(request: PlayerRequest) -> HttpResponse:
    """A waiting room asks by htmx, and is answered with what is wrong, if anything is."""
    guest = request.user
    if not guest.is_guest:  # They may have registered in another tab.
        return HttpResponseClientRefresh() if request.htmx else redirect("settings")
    form = RenameForm(guest, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            require(not chat.is_muted(guest), chat.ChatRefusal.MUTED)  # a name can be a message
            require(Rate.RENAMES.has_room(guest.pk), RoomRefusal.TOO_OFTEN)
            guests.rename(guest, form.cleaned_data["username"])
        except Refused as refused:
            form.add_error(None, reason(refused.code))
        except ValidationError as error:
            form.add_error("username", error)
        else:
            Rate.RENAMES.spend(guest.pk)
            announce.renamed(guest)
            if not request.htmx:
                return redirect(get_next_redirect_url(request) or "settings")
    if request.htmx:
        return HttpResponse(escape(" ".join(str(errors[0]) for errors in form.errors.values())))
    return render(request, "guests/rename.html", {"form": form})


@player_form
def move_guest(request: PlayerRequest) -> HttpResponse:
    """Asks whether this browser's guest is theirs, since the phone may be borrowed."""
    account, guest = request.user, guest_keys.guest_of(request)
    if guest is None or account.is_guest:  # This happens on a second tap.
        return _onward(request)
    answer = request.POST.get("answer")
    if answer == "leave" or not moving.is_possible(guest, account):
        endings.set_aside(guest)
        text = _("The guest {name} stays in this browser, and is back when you log out.")
    elif answer == "move":
        moving.move(guest, account)
        text = _("What you played as {name} is now part of your account.")
    else:
        staying = moving.tables_that_stay(guest, account).exclude(status=Match.Status.OVER)
        context = {"guest": guest, "given_up": staying.count(), "must_answer": not guest.set_aside}
        return render(request, "guests/move.html", context)
    messages.info(request, text.format(name=guest.username))
    return _onward(request)


def _onward(request: PlayerRequest) -> HttpResponse:
    """Send them back to the page that they came from, unless only the guest could open it."""
    address = get_next_redirect_url(request) or ""
    with suppress(Resolver404):
        page, user = resolve(urlsplit(address).path), request.user
        places = {
            "match_id": Match.objects.visible_to(user),
            "tournament_id": Tournament.objects.open_to(user),
            "user_id": User.objects.filter(is_active=True),
        }
        named = (
            rows.filter(pk=page.kwargs[key]) for key, rows in places.items() if key in page.kwargs
        )
        if page.view_name != "account_logout" and all(rows.exists() for rows in named):
            return redirect(address)
    return redirect("front")
