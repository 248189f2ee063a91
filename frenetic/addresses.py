"""Settings that are addresses, checked at start. Errors never quote one: it may hold a password."""

import os
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured


def database_url() -> str:
    schemes = ("postgres", "postgresql", "psql", "pgsql")
    return _read("DATABASE_URL", schemes, "postgres://user:password@host:5432/name")[0]


def redis_url() -> str:
    return _read("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")[0]


def site_url() -> str:
    """An origin, as browsers send it."""
    text, parts = _read("SITE_URL", ("http", "https"), "https://cards.example.org")
    if not text:
        return ""
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured("SITE_URL must name a host and no path.")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"


def _read(name: str, schemes: tuple[str, ...], example: str) -> tuple[str, SplitResult]:
    text = os.environ.get(name, "").strip()
    try:
        parts = urlsplit(text)
        sound = not text or (parts.scheme in schemes and parts.port != 0)
    except ValueError:
        sound = False
    if not sound:
        raise ImproperlyConfigured(f"{name} must be an address like {example}")
    return text, parts
