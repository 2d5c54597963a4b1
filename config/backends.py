"""Where a site keeps things: in one process on SQLite, or shared between workers."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

# Neither message repeats the value, which may hold a password.
BAD_DATABASE = (
    "DATABASE_URL must look like postgres://user:password@host:5432/thirtyone, "
    "with any symbols in the password percent-encoded."
)
BAD_REDIS = "REDIS_URL must look like redis://localhost:6379/0."
# Left to itself the pool waits ever longer between tries, and misses the end of an outage.
POOL = {"min_size": 2, "max_size": 12, "timeout": 10, "reconnect_timeout": 5}


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    return _postgres(url) if url else _sqlite(data_dir)


def _sqlite(data_dir: Path) -> dict[str, Any]:
    return {
        "ENGINE": "hosting.sqlite",
        "NAME": data_dir / "thirtyone.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Racing writers queue for the lock instead of failing halfway through.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: a move that anyone was shown survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgres(url: str) -> dict[str, Any]:
    if not _well_formed(url, ("postgres", "postgresql")):
        raise ImproperlyConfigured(BAD_DATABASE)
    config = dict(environ.Env.db_url_config(url))
    if not config.get("NAME"):
        raise ImproperlyConfigured(BAD_DATABASE)
    if config["HOST"].lower().startswith("%2f"):  # a socket's folder
        config["HOST"] = unquote(config["HOST"])
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": POOL}
    # The pool needs CONN_MAX_AGE=0.
    return config | {"ENGINE": "hosting.postgresql", "OPTIONS": options, "CONN_MAX_AGE": 0}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not _well_formed(url, ("redis", "rediss", "unix")):
        raise ImproperlyConfigured(BAD_REDIS)
    return url


def channel_layer(redis: str) -> dict[str, Any]:
    if not redis:
        return {"BACKEND": "games.live.layer.LocalLayer"}
    # Pub/sub, since the core layer crashes idle consumers under redis-py's default timeout.
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {"BACKEND": backend, "CONFIG": {"hosts": [redis]}}


def cache(redis: str) -> dict[str, Any]:
    """Rate limits live here, so workers must share it."""
    if redis:
        return {"BACKEND": "core.cache.RedisOrMemory", "LOCATION": redis}
    return {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        # The default of 300 entries would forget the limits on a busy night.
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }


def _well_formed(url: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(url)
        # An @ after the host means that a / ? or # in the password has cut the address short.
        cut_short = "@" in parts.path + parts.query + parts.fragment
        return parts.scheme in schemes and parts.port != 0 and not cut_short
    except ValueError:
        return False
