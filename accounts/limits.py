"""Rate limits for every app, counted in the default cache. docs/limits.md lists them."""

from hashlib import sha256

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

MAX_REQUESTS = 1200, 60  # by one person or one visitor's address, in seconds


def allow(key: str, limit: int, seconds: int) -> bool:
    """Count one use of `key`; true for the first `limit` within `seconds` of the first."""
    # Hashed, so that a key may hold any text of any length.
    counter = f"limit:{seconds}:{sha256(key.encode(errors='replace')).hexdigest()}"
    try:
        uses = cache.incr(counter)
    except ValueError:  # no window is open
        return limit > 0 if cache.add(counter, 1, seconds) else allow(key, limit, seconds)
    if uses == 1:  # it ended in mid-count, and Redis began another that would never end
        cache.touch(counter, seconds)
    return uses <= limit


class RequestLimit(MiddlewareMixin):
    """A ceiling over every page, so that one with no limit of its own still has one."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        asker = request.user.pk or request.META.get("REMOTE_ADDR")
        if allow(f"request:{asker}", *MAX_REQUESTS):
            return None
        return render(request, "429.html", status=429)
