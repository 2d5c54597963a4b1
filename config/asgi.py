"""The site as an ASGI application: pages, static files and sockets."""

import os
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.asgi import get_asgi_application
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

# These need Django to be set up first.
from core.jobs import runner  # noqa: E402
from games.live import admission, clock, routing  # noqa: E402
from hosting.server import health, logs, proxy  # noqa: E402
from hosting.server.assets import with_static_files  # noqa: E402
from hosting.sqlite.base import on_a_page  # noqa: E402
from leagues.nights import big_screen, live_page  # noqa: E402
from leagues.tournaments import live_page as tournament_page  # noqa: E402
from lobby.socket import LobbyConsumer, QueueConsumer  # noqa: E402


async def pages(scope: Any, receive: Any, send: Any) -> None:
    # Sockets and the clock share one thread and keep its database connection. A page gets a
    # thread of its own, whose connection would stay open until the next garbage collection.
    on_a_page.set(True)
    async with ThreadSensitiveContext():
        try:
            await django_application(scope, receive, send)
        finally:
            await sync_to_async(connections.close_all)()


http = with_static_files(admission.shedding_polls(pages))
sockets = routing.sockets(
    {
        r"^ws/lobby/$": LobbyConsumer,
        r"^ws/queue/$": QueueConsumer,
        big_screen.PATH: big_screen.ScreenConsumer,
        live_page.PATH: live_page.NightPageConsumer,
        tournament_page.PATH: tournament_page.TournamentConsumer,
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no start-up event, so under runserver the first connection starts these.
    clock.start()
    runner.start()
    scope = proxy.as_forwarded(scope)
    if scope["type"] == "websocket":
        await sockets(scope, receive, send)
    elif scope["path"] in health.PATHS:
        await health.healthz(scope, receive, send)
    else:
        await http(scope, receive, logs.noting(scope, send))
