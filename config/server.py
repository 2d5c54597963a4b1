"""Daphne, set up for the site."""

from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings

# Together they drop a peer that has gone silent within 20 seconds.
PING_INTERVAL = 4
PING_TIMEOUT = 6


class SiteServer(Server):
    """Calls `ready` once it listens, or keeps in `refusal` its reason for not listening."""

    refusal: Exception | None = None

    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ping_interval=PING_INTERVAL,
            ping_timeout=PING_TIMEOUT,
            websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
            websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
            ready_callable=lambda: twisted_loop.call_soon(ready),
        )

    def listen_error(self, failure: Any) -> None:
        self.refusal = getattr(failure.value, "socketError", failure.value)
        self.stop()
