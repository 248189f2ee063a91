"""Doing without Redis, so that a frozen one costs a timeout now and then, and not at every call."""

import logging
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from redis import RedisError

T = TypeVar("T")

logger = logging.getLogger(__name__)

REST_SECONDS = 3
_resting_until = 0.0


def redis_or_else(in_redis: Callable[[], T], in_this_process: Callable[[], T]) -> T:
    global _resting_until
    if monotonic() >= _resting_until:
        try:
            return in_redis()
        except RedisError as error:
            _resting_until = monotonic() + REST_SECONDS
            logger.warning("Counting rates without Redis: %s", error)
    return in_this_process()
