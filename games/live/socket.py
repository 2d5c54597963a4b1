"""What every socket has in common: who may open one, and when it is closed for them."""

from hashlib import sha256
from typing import Any, cast
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts.models import User
from games.live import groups

SIGNED_OUT = 4401


def session_mark(session_key: str | None) -> str:
    """Names a session in a message without carrying the key to it."""
    return sha256((session_key or "").encode()).hexdigest()


def same_origin(scope: Any) -> bool:
    """ALLOWED_HOSTS may be "*", so the page that opened the socket must share its Host."""
    headers = dict(scope["headers"])
    try:
        origin = urlsplit(headers.get(b"origin", b"")).netloc
    except ValueError:
        return False
    return bool(origin) and origin.lower() == headers.get(b"host", b"").lower()


class SignedInSocket(AsyncWebsocketConsumer):
    user_id: int

    @property
    def user(self) -> User:
        return cast(User, self.scope["user"])

    async def dispatch(self, message: Any) -> None:
        # Channels would first hop to the database thread, for every message to every socket.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        user = self.scope["user"]
        if user is None or user.pk is None or not same_origin(self.scope):
            await self.close()
            return
        self.user_id = user.pk
        if not await self.admits():
            await self.close()
            return
        await self.listen(groups.person(self.user_id))
        await self.accept()
        await self.opened()

    async def admits(self) -> bool:
        return True

    async def opened(self) -> None:
        """Join groups and send what is on show."""

    async def listen(self, group: str) -> None:
        """Hear this group's messages until the socket closes."""
        if group not in self.groups:
            self.groups.append(group)
            await self.channel_layer.group_add(group, self.channel_name)

    async def person_signed_out(self, message: dict[str, Any]) -> None:
        """Close one session's sockets, or everything but that session's."""
        mine = message["session"] == session_mark(self.scope["session"].session_key)
        if mine != message["others"]:
            await self.close(SIGNED_OUT)
