"""What every socket has in common: who may open one, and when it is closed for them."""

from collections import Counter
from hashlib import sha256
from typing import Any, ClassVar, cast
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts.models import User
from games.live import groups

SIGNED_OUT = 4401
TOO_MANY = 4429
MOST_EACH = 20  # open sockets for one person, on one worker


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
    open_by: ClassVar[Counter[int]] = Counter()

    user_id = 0  # until it is counted in `open_by`

    @property
    def user(self) -> User:
        return cast(User, self.scope["user"])

    async def dispatch(self, message: Any) -> None:
        # Channels would first hop to the database thread, for every message to every socket.
        await getattr(self, get_handler_name(message))(message)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # however the socket ended
            if self.user_id:
                self.open_by[self.user_id] -= 1
                if not self.open_by[self.user_id]:
                    del self.open_by[self.user_id]
            self.ended()

    async def connect(self) -> None:
        user = self.scope["user"]
        if user is None or user.pk is None or not same_origin(self.scope):
            await self.close()
        elif self.open_by[user.pk] >= MOST_EACH:
            await self.accept()  # or the page could not be told why
            await self.close(TOO_MANY)
        else:
            self.user_id = user.pk
            self.open_by[user.pk] += 1
            await self.listen(groups.person(user.pk))
            await self.enter()

    async def enter(self) -> None:
        """Accept, join groups and send what is on show; or close."""
        raise NotImplementedError

    def ended(self) -> None:
        """Let go of whatever `enter` took."""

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
