"""The answer to a request that cannot be served now, but could be in a moment."""

import sqlite3
import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.views import defaults
from psycopg.errors import DiskFull

from games.api.errors import refusal
from games.api.middleware import PREFIX
from games.background import faults
from games.referee import OrderRefusal

RETRY_SECONDS = 5


def busy(request: HttpRequest, template: str = "503.html") -> HttpResponse:
    """It makes no query, and needs no middleware."""
    language = translation.get_language_from_request(request)
    with translation.override(language):
        if request.path_info.startswith(PREFIX):
            response: HttpResponse = refusal(OrderRefusal.TRY_AGAIN)
        else:
            page = render_to_string(template, {"LANGUAGE_CODE": language})
            response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
            if request.method == "GET":  # a browser would drop a form to refresh
                response["Refresh"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is full or restarting is no fault in the page."""
    error = sys.exception()
    if error and _is_out_of_room(error):
        return busy(request, "disk_full.html")
    return busy(request) if error and faults.will_pass(error) else defaults.server_error(request)


def _is_out_of_room(error: BaseException) -> bool:
    cause = error.__cause__ or error  # Django wraps the driver's error
    if isinstance(cause, sqlite3.Error):
        # With no room for its shared memory, SQLite fails even to read, and says IOERR.
        return getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
    return isinstance(cause, DiskFull)
