"""For forms whose effect, such as a mail, leaves no row by which to know a repeat."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

SECONDS = 10


@contextmanager
def first_tap(request: HttpRequest) -> Iterator[bool]:
    """False if this very form has just been sent. One whose block raises may be sent again."""
    # The token differs each time that a page is drawn.
    if "csrfmiddlewaretoken" not in request.POST:
        yield True
        return
    sent = f"{request.path}?{request.POST.urlencode()}"
    key = f"sent:{salted_hmac(__name__, sent, algorithm='sha256').hexdigest()}"
    try:
        yield cache.add(key, True, SECONDS)
    except Exception:
        cache.delete(key)
        raise
