"""Sending a press that cannot be carried out back to its page, instead of to an error page."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from games.api.middleware import PREFIX


class WayBackMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.path_info.startswith(PREFIX):
            return response
        if response.status_code == 405 and request.method == "GET":
            # A button's address was opened as a page, after logging in again or reopening a tab.
            messages.info(request, _("Nothing was done. You can try again from here."))
            return redirect(_page_of(request))
        to_log_in = response.get("Location", "").startswith(reverse("account_login"))
        if to_log_in and request.headers.get("HX-Request"):
            # htmx would swap the login page into a corner of this one, or show nothing at all.
            login = redirect_to_login(_page_of_htmx(request) or _page_of(request))
            return HttpResponseClientRedirect(login["Location"])
        return response


def _page_of_htmx(request: HttpRequest) -> str | None:
    try:
        return request.htmx.current_url_abs_path  # type: ignore[attr-defined, no-any-return]
    except ValueError:  # the header is not an address
        return None


def _page_of(request: HttpRequest) -> str:
    """The page that has the button."""
    named = request.resolver_match.kwargs if request.resolver_match else {}
    if "tournament_id" in named:
        return reverse("tournament", args=[named["tournament_id"]])
    if "match_id" in named:
        return reverse("table", args=[named["match_id"]])
    for argument, page in (("day", "daily"), ("rush_id", "rush"), ("stage", "campaign")):
        if argument in named:
            return reverse(page)
    if "code" in named:
        return reverse("invitation", args=[named["code"]])
    if "user_id" in named:
        return reverse("profile", args=[named["user_id"]])
    return reverse("tokens" if "token_id" in named else "front")
