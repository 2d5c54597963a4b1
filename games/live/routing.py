from importlib import import_module
from typing import Any

from channels.auth import get_user
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.http import parse_cookie
from django.urls import re_path

from games.live import admission, inbox
from games.live.table_socket import TableConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


def sockets(of_other_apps: dict[str, Any]) -> Any:
    """The application for every socket, given other apps' consumers by their paths."""
    # Any, since the stubs of re_path know of views but not of consumers.
    consumers: dict[str, Any] = {
        r"^ws/games/(?P<game_id>[a-z0-9]{1,32})/$": TableConsumer,
        inbox.PATH: inbox.InboxConsumer,
        **of_other_apps,
        r"": NoSuchSocket,
    }
    routes: list[Any] = [re_path(path, consumer.as_asgi()) for path, consumer in consumers.items()]
    return admission.queueing(_with_user(URLRouter(routes)))


def _with_user(inner: Any) -> Any:
    """Channels' own stack would also stand in the way of every frame, to save the session."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
        store = import_module(settings.SESSION_ENGINE).SessionStore
        scope["session"] = store(cookies.get(settings.SESSION_COOKIE_NAME))
        if "user" not in scope:
            scope["user"] = await get_user(scope)
        await inner(scope, receive, send)

    return application
