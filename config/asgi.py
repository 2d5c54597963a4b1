"""The site as an ASGI application: pages, static files and sockets."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, so Django has to be set up first.
from games.live import clock, routing  # noqa: E402


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no start-up event, so the first connection starts the clock.
    clock.start()
    handler = routing.application if scope["type"] == "websocket" else pages
    await handler(scope, receive, send)
