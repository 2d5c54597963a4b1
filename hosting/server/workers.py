"""Whether this process may serve: workers that share no Redis never hear of each other's moves."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import redis
from django.conf import settings
from django.core.management import CommandError

from hosting import database

NOT_ALONE = (
    "Thirty-One is already running on this database: stop it first, "
    "or set REDIS_URL for every worker to run several."
)


@contextmanager
def place() -> Iterator[None]:
    """A place among the workers, or without Redis the only one."""
    with ExitStack() as held:
        if settings.REDIS_URL:
            _reach_redis()
        else:
            try:
                # A worker that was just killed may take a moment to let go.
                held.enter_context(database.lock("serve", patience=1))
            except database.Taken:
                raise CommandError(NOT_ALONE) from None
        yield


def _reach_redis() -> None:
    try:
        timeouts = {"socket_connect_timeout": 3, "socket_timeout": 3}
        with redis.Redis.from_url(settings.REDIS_URL, **timeouts) as server:
            server.ping()
    except (redis.RedisError, TypeError, ValueError) as error:  # the last two: a bad ?option
        reason = " ".join(str(error).split()).rstrip(".")
        raise CommandError(f"Cannot use Redis at REDIS_URL: {reason}.") from error
