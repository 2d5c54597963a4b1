from channels.auth import AuthMiddlewareStack
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from games.live.consumer import TableConsumer
from games.live.lobby import LobbyConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


urlpatterns = [
    re_path(r"^ws/games/(?P<game_id>[a-z0-9]{1,32})/$", TableConsumer.as_asgi()),
    re_path(r"^ws/lobby/$", LobbyConsumer.as_asgi()),
    re_path(r"", NoSuchSocket.as_asgi()),
]

application = AuthMiddlewareStack(URLRouter(urlpatterns))
