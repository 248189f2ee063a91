"""The log: plain lines, or JSON in production. Nothing secret is in it, unless debugging."""

import logging
import logging.config
import sys
import threading
from typing import Any


def options(level: str, as_json: bool) -> dict[str, Any]:
    line = {"()": f"frenetic.logs.lines.{'JsonFormatter' if as_json else 'PlainFormatter'}"}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": line},
        "filters": {"skip_repeats": {"()": "frenetic.logs.repeats.SkipRepeats"}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["console"], "level": level},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},
            "frenetic": {"level": "INFO"},  # This lets a process say that it has started.
            "urllib3": {"level": "ERROR"},  # Its warnings quote a push's or a webhook's address.
            # Any visitor can set these off.
            "frenetic.health": {"filters": ["skip_repeats"]},
            "frenetic.hosts": {"filters": ["skip_repeats"]},
            "frenetic.proxies": {"filters": ["skip_repeats"]},
            "frenetic.proxy_mistakes": {"filters": ["skip_repeats"]},
            "frenetic.to_the_tunnel": {"filters": ["skip_repeats"]},
            "games.sockets.origin": {"filters": ["skip_repeats"]},
            # Otherwise it logs every connection lent, and every try at a server that is down.
            "psycopg.pool": {"level": "WARNING", "filters": ["skip_repeats"]},
        },
    }


def configure_strictly(config: dict[str, Any]) -> None:
    """Also log what Python would print by itself, since that quotes exceptions' texts."""
    logging.config.dictConfig(config)
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: _uncaught(error)
    sys.unraisablehook = lambda raised: _uncaught(raised.exc_value)
    threading.excepthook = lambda raised: _uncaught(raised.exc_value)


def _uncaught(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        logging.getLogger(__name__).critical("Uncaught exception", exc_info=error)
