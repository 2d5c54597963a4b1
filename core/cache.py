"""The cache that workers share. While Redis is away, each counts in its own memory."""

import logging
import time
from functools import partialmethod
from typing import Any

from django.core.cache import cache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

PATIENCE = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}
REST_SECONDS = 5  # between tries, so that a silent Redis does not delay every move


def redis_is_away() -> bool:
    """As of the cache's last use, so asking never waits. False on a site with no Redis."""
    return bool(getattr(cache, "resting", False))


class RedisOrMemory(RedisCache):
    # By address, and on the class, since Django makes a cache object for every request.
    _resting_until: dict[str, float] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {**params, "OPTIONS": PATIENCE | params.get("OPTIONS", {})})
        self._address = server
        self._memory = LocMemCache(server, {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    @property
    def resting(self) -> bool:
        """Redis failed lately."""
        return time.monotonic() < self._resting_until.get(self._address, 0)

    def _either(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if not self.resting:
            try:
                return getattr(super(), method)(*args, **kwargs)
            except RedisError as error:
                self._resting_until[self._address] = time.monotonic() + REST_SECONDS
                logger.warning("Redis failed (%s); counting in memory.", type(error).__name__)
        return getattr(self._memory, method)(*args, **kwargs)

    # All that the rate limits, ours and allauth's, ask of a cache.
    add: Any = partialmethod(_either, "add")
    get: Any = partialmethod(_either, "get")
    set: Any = partialmethod(_either, "set")
    incr: Any = partialmethod(_either, "incr")
    touch: Any = partialmethod(_either, "touch")
    delete: Any = partialmethod(_either, "delete")
