"""What search engines may list.

A messenger will not preview a link that robots.txt forbids, and a search engine may still list one.
So robots may fetch nearly everything, and every answer but these few asks not to be listed.
"""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

_LISTED = ("front", "rules", "daily", "privacy", "terms")


class UnlistedMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (request.resolver_match and request.resolver_match.view_name in _LISTED):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response
