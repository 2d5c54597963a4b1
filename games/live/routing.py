from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from games.live import admission, inbox, sign_ins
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
    return admission.queueing(sign_ins.with_user(URLRouter(routes)))
