"""Keeps the site's cookies and HTML out of the API."""

from enum import StrEnum

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.referee import OrderRefusal

from .errors import HttpRefusal, refusal

PREFIX = "/api/"

_DJANGOS_OWN: dict[int, StrEnum] = {
    400: OrderRefusal.MALFORMED,
    404: HttpRefusal.NOT_FOUND,
    405: HttpRefusal.WRONG_METHOD,
    500: HttpRefusal.SERVER_ERROR,
}


class ApiMiddleware(MiddlewareMixin):
    """It goes before the sessions' middleware, so that no login can count for or against a call."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path_info.startswith(PREFIX):
            request.COOKIES = {}
            # With no cookie there is nothing to forge, and a wrong address deserves its 404.
            request.csrf_processing_done = True  # type: ignore[attr-defined]

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not request.path_info.startswith(PREFIX):
            return response
        code = _DJANGOS_OWN.get(response.status_code)
        if code and "json" not in response.get("Content-Type", ""):
            response.content = refusal(code).content
            response["Content-Type"] = "application/json"
            response["Content-Length"] = len(response.content)
        response.cookies.clear()
        add_never_cache_headers(response)
        return response
