"""Making and revoking tokens for the API."""

from enum import StrEnum

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django_stubs_ext import StrOrPromise

from accounts import links
from accounts.forms.passwords import OwnPasswordForm
from games.engine import Refused
from games.pages.requests import PlayerRequest, player_form, player_press
from games.people import tokens as service
from games.people.forms import TokenForm
from games.people.tokens import TokenRefusal

_REASONS: dict[StrEnum, StrOrPromise] = {
    TokenRefusal.NAME_IN_USE: _("You already have a token with that name."),
    TokenRefusal.TOO_MANY_TOKENS: format_lazy(
        _("You can have up to {limit} tokens. Revoke one first."), limit=service.MAX_TOKENS
    ),
    TokenRefusal.AMONG_PEOPLE: _(
        "You have a seat at a table that does not allow bot accounts. Finish or leave it first."
    ),
    TokenRefusal.RUNS_A_CLUB: _("A bot account cannot run a club. Give up your role there first."),
}


@sensitive_post_parameters("password")
@sensitive_variables("secret")
@player_form
def tokens(request: PlayerRequest) -> HttpResponse:
    """A token outlives the login that made it, so making one takes the password."""
    user, posted = request.user, request.POST if request.method == "POST" else None
    form, password = TokenForm(posted, user), OwnPasswordForm(user, posted)
    if all([form.is_valid(), password.is_valid()]):
        name = form.cleaned_data["name"]
        nonce = request.POST.get("csrfmiddlewaretoken", "")  # random for each drawing of the form
        try:
            secret = service.issue(user, name, form.cleaned_data["scope"], nonce)
        except Refused as refused:
            field = "name" if refused.code is TokenRefusal.NAME_IN_USE else None
            form.add_error(field, _REASONS[refused.code])
        else:  # no redirect, which would have to keep the secret somewhere
            me = links.absolute(reverse("api:get_account"), request)
            return render(
                request, "people/tokens/made.html", {"name": name, "secret": secret, "me": me}
            )
    context = {"form": form, "password": password, "tokens": user.tokens.order_by("-pk")}
    return render(request, "people/tokens/tokens.html", context)


@player_press
def revoke(request: PlayerRequest, token_id: int) -> HttpResponse:
    if service.revoke(request.user, token_id):
        messages.success(request, _("That token no longer works."))
    return redirect("tokens")
