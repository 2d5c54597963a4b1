"""Rate limits for every app, counted in the default cache."""

from hashlib import sha256

from django.core.cache import cache


def allow(key: str, limit: int, seconds: int) -> bool:
    """Count one use of `key`; true for the first `limit` within `seconds` of the first."""
    # Hashed, so that a key may hold any text of any length.
    counter = f"limit:{seconds}:{sha256(key.encode(errors='replace')).hexdigest()}"
    cache.add(counter, 0, seconds)
    try:
        return cache.incr(counter) <= limit
    except ValueError:  # the window ended between the two calls
        return allow(key, limit, seconds)
