"""Posting to an address that a user gave us: a browser's for push, or a club's webhook."""

import json
import math
import re
from collections.abc import Iterable
from datetime import timedelta
from http import HTTPStatus

import requests
from django.conf import settings
from django.utils.http import parse_http_date_safe

from games import clock

from .failures import Retired, TryLater, Undeliverable

_LONGEST_WAIT = timedelta(hours=8)
_MOST_READ = 1024  # bytes of an answer, so that an endless one costs nothing
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Microsoft throttles with 406.
_TRY_LATER = (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def is_among(origins: Iterable[str], address: str) -> bool:
    """In an origin, * stands for one part of a host's name."""
    patterns = (re.escape(origin).replace(r"\*", "[a-z0-9-]+") for origin in origins)
    return any(re.fullmatch(f"{pattern}/[!-~]*", address) for pattern in patterns)


def post(
    address: str, body: bytes, headers: dict[str, str], also_gone: Iterable[int] = ()
) -> timedelta:
    """Return how long the service asks us to rest before the next post, or raise a failure."""
    try:
        with requests.post(
            address,
            body,
            headers=headers,
            timeout=settings.PUSH_TIMEOUT,
            allow_redirects=False,
            stream=True,
        ) as response:
            status, wait = response.status_code, _wait(_asked_for(response))
    except requests.RequestException as error:
        raise TryLater(type(error).__name__) from None  # The error quotes the address.
    answer = f"the service answered {status}"
    if status in (*_GONE, *also_gone):
        raise Retired(answer)
    if status in _TRY_LATER or status >= 500:
        raise TryLater(answer, wait)
    if status >= 300:
        raise Undeliverable(answer)
    return wait


def _asked_for(response: requests.Response) -> str:
    """Retry-After is the standard, and the other two ways are Discord's."""
    if retry_after := response.headers.get("Retry-After"):
        return retry_after
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        try:
            return str(json.loads(next(response.iter_content(_MOST_READ), b""))["retry_after"])
        except (ValueError, LookupError, TypeError, RecursionError):
            pass
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    return response.headers.get("X-RateLimit-Reset-After", "") if is_spent else ""


def _wait(text: str) -> timedelta:
    """It is either a number of seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", text):
        seconds = float(text)
    else:
        date = parse_http_date_safe(text)
        seconds = max(date - clock.now().timestamp(), 0) if date else 0
    return timedelta(seconds=math.ceil(min(seconds, _LONGEST_WAIT.seconds)))
