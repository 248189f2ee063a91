from django.conf import settings
from django.http import HttpRequest


def absolute(path: str, request: HttpRequest | None = None) -> str:
    """Mail passes no request, whose Host anyone can forge. With no address known, just the path."""
    if request and not settings.SITE_URL:
        return request.build_absolute_uri(path)
    return f"{settings.SITE_URL}{path}"
