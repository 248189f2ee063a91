"""An invitation's link, and its QR code."""

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from accounts import links
from games.models import Match


def invitation_link(request: HttpRequest, match: Match) -> str:
    return links.absolute(reverse("invitation", args=[match.code]), request)


def qr_code(link: str) -> SafeString:
    """Black on white in either theme, which is what cameras expect."""
    return mark_safe(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))
