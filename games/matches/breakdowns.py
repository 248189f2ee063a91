"""Setting aside a match that fails, so that staff hear of it and other matches play on."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from traceback import extract_tb

import psycopg
from django import db
from django.db import transaction
from django.db.models import F, Q
from redis import RedisError

from games import clock
from games.engine import Refused
from games.models import Breakdown, Match

logger = logging.getLogger(__name__)

RETRY_BROKEN = timedelta(minutes=5)

_BAD_ROWS = (db.IntegrityError, db.DataError, psycopg.IntegrityError, psycopg.DataError)
_NOT_THE_MATCH = (db.Error, psycopg.Error, sqlite3.Error, RedisError, OSError, MemoryError, Refused)
_PACKAGE = Path(__file__).parents[1]


def is_breakage(error: Exception) -> bool:
    """Whether it is the match's own fault, and not a refusal or a server that is down."""
    return isinstance(error, _BAD_ROWS) or not isinstance(error, _NOT_THE_MATCH)


@contextmanager
def set_aside_if_broken(match_id: str) -> Iterator[None]:
    """Tell staff of a match that fails, and keep it from failing again at every sweep."""
    try:
        yield
    except Exception as error:
        if is_breakage(error):
            error.add_note(f"In match {match_id}.")
            with suppress(db.Error):  # then it fails again, and is set aside next time
                set_aside(match_id, error)
        raise


@contextmanager
def passing_over_if_broken(match_id: str) -> Iterator[None]:
    """For work on many matches, which should go on to the next. It may be inside a transaction."""
    try:
        with set_aside_if_broken(match_id), transaction.atomic():
            yield
    except Exception as error:
        if not is_breakage(error):
            raise
        logger.exception("Passed over a broken match")


@transaction.atomic
def set_aside(match_id: str, error: Exception) -> None:
    match = Match.objects.without_secrets().filter(pk=match_id, settled_at=None).first()
    if match is None:
        return
    now = clock.now()
    latest = {"error": _summary(error), "sequence": match.sequence}
    breakdown, _ = Breakdown.objects.update_or_create(
        match=match, defaults=latest, create_defaults=latest | {"since": now, "retry_at": now}
    )
    # A page or an order that fails before anything is due must not stop the match's clock.
    if breakdown.retry_at <= now and (match.deadline is None or match.deadline <= now):
        Breakdown.objects.filter(match=match).update(retry_at=now + RETRY_BROKEN)


def _summary(error: Exception) -> str:
    """Its class, and the last line of ours that it passed through."""
    frames = [(Path(frame.filename), frame.lineno) for frame in extract_tb(error.__traceback__)]
    places = [
        f" at {path.relative_to(_PACKAGE.parent).as_posix()}:{line}"
        for path, line in frames
        if path.is_relative_to(_PACKAGE)
    ]
    return f"{type(error).__name__}{places[-1] if places else ''}"[:200]


def forget_recovered() -> None:
    recovered = Breakdown.objects.filter(
        Q(match__sequence__gt=F("sequence")) | Q(match__settled_at__isnull=False)
    )
    if recovered.exists():  # on SQLite even a delete of nothing would wait for the write lock
        recovered.delete()
