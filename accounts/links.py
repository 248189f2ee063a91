from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_THIS_MACHINE = ("127.0.0.1", "localhost", "[::1]")


def absolute(path: str, request: HttpRequest | None = None) -> str:
    """A link to hand to someone else. With no address known, just the path.

    Mail passes no request, whose Host anyone can forge.
    """
    if settings.SITE_URL or request is None:
        return f"{settings.SITE_URL}{path}"
    domain, port = split_domain_port(request.get_host())
    if settings.NETWORK_ADDRESS and domain in _THIS_MACHINE:  # no use on a friend's phone
        return f"{request.scheme}://{settings.NETWORK_ADDRESS}:{port or 80}{path}"
    return request.build_absolute_uri(path)
