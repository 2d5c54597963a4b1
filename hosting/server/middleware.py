"""What every page gets: its Content-Security-Policy, and compression."""

from typing import Any

from asgiref.sync import iscoroutinefunction
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.decorators import sync_and_async_middleware

POLICY = (
    "default-src 'self'; script-src 'self'; "
    # Inline styles carry values such as a seat's number; they cannot run anything.
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def _with_policy(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    try:
        host = request.get_host()
    except DisallowedHost:
        policy = POLICY
    else:
        # Spelt out because older Safari does not count a socket as 'self'.
        policy = f"{POLICY}; connect-src 'self' ws://{host} wss://{host}"
    response.headers.setdefault("Content-Security-Policy", policy)
    return response


@sync_and_async_middleware
def content_security_policy(get_response: Any) -> Any:
    async def on_loop(request: HttpRequest) -> HttpResponseBase:
        return _with_policy(request, await get_response(request))

    def in_thread(request: HttpRequest) -> HttpResponseBase:
        return _with_policy(request, get_response(request))

    return on_loop if iscoroutinefunction(get_response) else in_thread


class Compression(GZipMiddleware):
    """Django's, which pads each page by a random amount against BREACH."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        # It would make each piece of a download a gzip file of its own, and browsers read one.
        return response if response.streaming else super().process_response(request, response)
