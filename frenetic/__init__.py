"""Wiring: settings, URLs, ASGI, the Celery app and the `frenetic` command."""
