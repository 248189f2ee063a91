"""The answer to a request that cannot be served now, but could be in a moment."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from games.api.errors import refusal
from games.api.middleware import PREFIX
from games.background import faults
from games.referee import OrderRefusal

RETRY_SECONDS = 5


def busy(request: HttpRequest) -> HttpResponse:
    """It makes no query, and needs no middleware."""
    language = translation.get_language_from_request(request)
    with translation.override(language):
        if request.path_info.startswith(PREFIX):
            response: HttpResponse = refusal(OrderRefusal.TRY_AGAIN)
        else:
            page = render_to_string("503.html", {"LANGUAGE_CODE": language})
            response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
            if request.method == "GET":  # a browser would drop a form to refresh
                response["Refresh"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is full or restarting is no fault in the page."""
    error = sys.exception()
    return busy(request) if error and faults.will_pass(error) else defaults.server_error(request)
