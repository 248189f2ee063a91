"""An invitation's link, and its QR code."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from games.models import Match

_THIS_MACHINE = ("127.0.0.1", "localhost", "[::1]")


def invitation_link(request: HttpRequest, match: Match) -> str:
    path = reverse("invitation", args=[match.code])
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    domain, port = split_domain_port(request.get_host())
    if settings.NETWORK_ADDRESS and domain in _THIS_MACHINE:  # no use on a friend's phone
        return f"{request.scheme}://{settings.NETWORK_ADDRESS}:{port or 80}{path}"
    return request.build_absolute_uri(path)


def qr_code(link: str) -> SafeString:
    """Black on white in either theme, which is what cameras expect."""
    return mark_safe(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))
