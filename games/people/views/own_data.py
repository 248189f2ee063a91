"""Taking your data away, and deleting your account."""

from typing import Any

from django.contrib import auth, messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms.passwords import OwnPasswordForm
from games import clock
from games.engine import Refused
from games.guests import devices
from games.pages.downloads import download
from games.pages.requests import PlayerRequest, player_form
from games.people import deletion, export
from games.people.refusals import PeopleRefusal
from games.rates import Rate
from games.wording.refusals import reason


@player_form
def download_data(request: PlayerRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "people/download_data.html")
    if not Rate.DOWNLOADS.spend(request.user.pk):
        return render(request, "people/download_data.html", {"too_many": True}, status=429)
    name = f"frenetic-village-{clock.now():%Y-%m-%d}.json"
    return download(export.pieces(request.user), name, "application/json")


@sensitive_post_parameters("password")
@player_form
def delete_account(request: PlayerRequest) -> HttpResponse:
    form = OwnPasswordForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        restricted = devices.is_restricted(request.user)
        try:
            deletion.delete_account(request.user)
        except Refused as refused:
            form.add_error(None, reason(refused.code))
        else:
            auth.logout(request)
            messages.success(request, _("Your account has been deleted."))
            response = redirect("front")
            if restricted:
                devices.close_to_guests(response)
            return response
    context: dict[str, Any] = {"form": form}
    if deletion.is_last_superuser(request.user):
        context = {"forbidden": reason(PeopleRefusal.LAST_SUPERUSER)}
    return render(request, "people/delete_account.html", context)
