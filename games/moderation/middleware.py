"""Keeps suspended and banned players to the few pages that explain it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import is_guest
from games import clock

_OPEN_TO_THE_BARRED = {
    "account_status",
    "account_logout",
    # They may need these, since deleting an account takes its password.
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key"),
    "download_data",
    "delete_account",
    "set_language",
    "rules",
    "privacy",
    "terms",
    "announcement",
    "appeal",
    "unsubscribe",
    "service_worker",
    "offline",
    *("scorepad", "spare_pad", "add_up_pad"),  # These take no account.
}
# Logging out first would end the guest, though the ban may be of someone who borrowed the phone.
_OPEN_TO_BARRED_GUESTS = {"account_login", "mfa_authenticate"}


class BarredMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # Every page uses this, even an error page, to hide links that a barred player cannot open.
        request.is_barred = SimpleLazyObject(lambda: _is_barred(request))  # type: ignore[attr-defined]

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        assert request.resolver_match
        route = request.resolver_match.view_name
        if route in _OPEN_TO_THE_BARRED or not request.is_barred:  # type: ignore[attr-defined]
            return None
        if route in _OPEN_TO_BARRED_GUESTS and is_guest(request.user):
            return None
        if request.headers.get("HX-Request"):  # htmx would swap the page into a corner of another
            return HttpResponseClientRedirect(reverse("account_status"))
        return redirect("account_status")


def _is_barred(request: HttpRequest) -> bool:
    user = request.user
    return user.is_authenticated and user.sanctions.barring(clock.now()).exists()
