"""An invitation's link, and its QR code."""

from functools import lru_cache

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from accounts import links
from games import codes
from games.models import Club, Match, Tournament
from games.pages.fragments import Fragment


def invitation(request: HttpRequest, to: Match | Tournament | Club) -> dict[str, str]:
    if isinstance(to, Tournament) and to.is_over:  # A series' code is now the next week's.
        return {"link": links.absolute(to.get_absolute_url(), request)}
    code = to.lasting_code if isinstance(to, Tournament) else to.code
    path = to.door_path if isinstance(to, Club) else reverse("invitation", args=[code])
    link = links.absolute(path, request)
    return {"link": link, "qr": qr_code(link), "code": codes.spaced(code)}


def ways_in(request: HttpRequest, match: Match | Tournament) -> Fragment:
    """For a page that is already open. A kick changes them, and so does a laptop that moves."""
    return Fragment("rooms/ways_in.html", {"invitation": invitation(request, match)})


@lru_cache(maxsize=500)
def qr_code(link: str) -> SafeString:
    """Black on white in either theme, which is what cameras expect."""
    return mark_safe(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))
