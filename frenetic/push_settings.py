"""The settings of Web Push and of clubs' webhooks, checked at start."""

import os
import re
from base64 import urlsafe_b64decode

from django.core.exceptions import ImproperlyConfigured

_BROWSERS_SERVICES = [
    "https://fcm.googleapis.com",  # Chrome, and most browsers on Android
    "https://jmt17.google.com",  # Chromium
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",  # Edge
]


def services() -> list[str]:
    return _origins("PUSH_SERVICES") or _BROWSERS_SERVICES


def webhook_services() -> list[str]:
    return _origins("WEBHOOK_SERVICES") or ["https://discord.com", "https://hooks.slack.com"]


def _origins(variable: str) -> list[str]:
    """The allowed origins, in which * stands for one part of a host's name."""
    given = os.environ.get(variable, "").lower().replace(",", " ").split()
    origins = [origin.removesuffix("/") for origin in given]
    if not all(re.fullmatch(r"https?://(\*\.)?[a-z0-9.-]+(:\d+)?", each) for each in origins):
        raise ImproperlyConfigured(f"{variable} must list origins like https://*.push.example")
    return origins


def private_key() -> bytes:
    text = os.environ.get("VAPID_PRIVATE_KEY", "").strip().rstrip("=")
    if text and not re.fullmatch(r"[A-Za-z0-9_-]{43}", text):
        raise ImproperlyConfigured("VAPID_PRIVATE_KEY must be 32 bytes in URL-safe base64.")
    return urlsafe_b64decode(f"{text}=") if text else b""
