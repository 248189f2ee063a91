"""Who a visitor is, when a proxy stands between."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class TrustedProxyMiddleware(MiddlewareMixin):
    """Believes the forwarded address and scheme only from one of `TRUSTED_PROXIES`."""

    def process_request(self, request: HttpRequest) -> None:
        if not _is_trusted(request.META.get("REMOTE_ADDR", "")):
            request.META.pop("HTTP_X_FORWARDED_PROTO", None)
            return
        # The last is the one that our proxy wrote. Any before it are the visitor's own word.
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
        with suppress(ValueError):
            request.META["REMOTE_ADDR"] = str(ip_address(forwarded.strip()))


def _is_trusted(peer: str) -> bool:
    try:
        address = ip_address(peer)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address  # as a server on :: sees IPv4
    return any(address in network for network in settings.TRUSTED_PROXIES)
