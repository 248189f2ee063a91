"""The cache in which allauth counts log-ins: Redis, or this process while Redis is down.

Django's own Redis cache would fail meanwhile, and would connect anew for each request.
"""

from functools import cache, partialmethod
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool

from games.rates.redis_fallback import redis_or_else

from .options import local_cache

_local = LocMemCache("without-redis", local_cache())


class OnePool(ConnectionPool):
    """Share one pool, since Django makes a cache for every request and each would reconnect."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> Any:
        return super().from_url(url, **options)


class SharedCache(RedisCache):
    def _either(self, method: str, *args: Any, **kwargs: Any) -> Any:
        shared, local = getattr(super(), method), getattr(_local, method)
        return redis_or_else(lambda: shared(*args, **kwargs), lambda: local(*args, **kwargs))

    add = partialmethod(_either, "add")
    get = partialmethod(_either, "get")
    get_many = partialmethod(_either, "get_many")
    set = partialmethod(_either, "set")
    delete = partialmethod(_either, "delete")
