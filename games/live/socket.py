"""What every socket has in common: who may open one, and when it is closed for them."""

import asyncio
import math
import time
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from typing import Any, ClassVar, cast
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

from accounts.inbox.reading import Unread
from accounts.models import User
from core.faults import contained
from games.live import admission, groups

CONNECT_AGAIN = 4012
SIGNED_OUT = 4401
SHUT_OUT = 4403
TOO_MANY = 4429
MOST_EACH = 20  # open sockets for one person, on one worker
UNASKED_SECONDS = 60  # in case a nudge was lost
SPREAD_MS = 40  # for each person told the same thing, so that their pages ask in turn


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


class Socket(AsyncWebsocketConsumer):
    open_by: ClassVar[Counter[int | str]] = Counter()

    owner: int | str | None = None  # once it is counted in `open_by`

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """As Channels would, but with no new tasks and no hop to a thread for each message."""
        layer = get_channel_layer()
        assert layer is not None
        self.scope, self.base_send, self.channel_layer = scope, send, layer
        self.channel_name = await layer.new_channel()
        self.one_at_a_time = asyncio.Lock()
        hearing = asyncio.create_task(self._hear_the_layer())
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await self.dispatch(message)
        finally:  # however the socket ended
            hearing.cancel()
            self._give_up_claim()
            self.ended()
            for group in self.groups:
                with suppress(Exception):  # the layer may be why it ended
                    await layer.group_discard(group, self.channel_name)

    async def _hear_the_layer(self) -> None:
        with contained("A socket could not pass on its news"):
            while True:
                await self.dispatch(await self.channel_layer.receive(self.channel_name))
        await self.close(CONNECT_AGAIN)

    async def dispatch(self, message: Any) -> None:
        async with self.one_at_a_time:
            await getattr(self, get_handler_name(message))(message)

    async def claim(self, owner: int | str, most: int) -> bool:
        """Count this socket as a user's or an address's, or close it if they have too many."""
        if self.open_by[owner] >= most:
            await self.accept()  # or the page could not be told why
            await self.close(TOO_MANY)
            return False
        self.owner = owner
        self.open_by[owner] += 1
        return True

    def _give_up_claim(self) -> None:
        if self.owner is not None:
            self.open_by[self.owner] -= 1
            if not self.open_by[self.owner]:
                del self.open_by[self.owner]

    async def listen(self, group: str) -> None:
        """Hear this group's messages until the socket closes."""
        if group not in self.groups:
            self.groups.append(group)
            await self.channel_layer.group_add(group, self.channel_name)

    def ended(self) -> None:
        """Let go of whatever the socket took."""

    def signed_out_by(self, message: dict[str, Any]) -> bool:
        """The message names one session, and means either that one or all the others."""
        mine = message["session"] == session_mark(self.scope["session"].session_key)
        return bool(mine != message["others"])


class SignedInSocket(Socket):
    everyone: ClassVar[set["SignedInSocket"]] = set()  # in this process

    user_id = 0
    inbox_due = math.inf  # when to check their inbox next: never, until it is accepted
    inbox_stamp = Unread().stamp  # as its page last heard

    @property
    def user(self) -> User:
        return cast(User, self.scope["user"])

    async def connect(self) -> None:
        user = self.scope["user"]
        if user is None or user.pk is None or not same_origin(self.scope):
            await self.close()
        elif await self.claim(user.pk, MOST_EACH):
            self.user_id = user.pk
            self.signed_in_with = user.get_session_auth_hash()
            self.session = self.scope["session"].session_key or ""
            self.everyone.add(self)
            admission.note(user.pk)
            await self.listen(groups.person(user.pk))
            await self.enter()

    def _give_up_claim(self) -> None:
        super()._give_up_claim()
        self.everyone.discard(self)

    async def enter(self) -> None:
        """Accept, join groups and send what is on show; or close."""
        raise NotImplementedError

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        await super().accept(*args, **kwargs)
        self.inbox_due = 0

    async def inbox_changed(self, message: dict[str, Any]) -> None:
        if self.inbox_due < math.inf:
            await self.say_inbox("changed", message["crowd"])

    async def check_inbox(self, stamp: str, crowd: int) -> None:
        if stamp != self.inbox_stamp:
            await self.say_inbox(stamp, crowd)

    async def say_inbox(self, stamp: str, crowd: int) -> None:
        """A comment, which is harmless among frames of HTML."""
        self.inbox_stamp = stamp
        await self.send(f"<!--inbox {stamp} {SPREAD_MS * (crowd - 1)}-->")

    async def person_signed_out(self, message: dict[str, Any]) -> None:
        if self.signed_out_by(message):
            await self.close(SIGNED_OUT)


class Refreshing(Socket):
    refresher: asyncio.Task[None] | None = None
    nudged_at = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.stale = asyncio.Event()

    async def refresh(self) -> None:
        """Look, and send whatever has changed."""
        raise NotImplementedError

    async def rest(self) -> None:
        """However many nudges come meanwhile, they cost one more look."""
        raise NotImplementedError

    def nudge(self) -> None:
        self.nudged_at = time.monotonic()
        self.stale.set()
        self.refresher = self.refresher or asyncio.create_task(self._keep_fresh())

    def ended(self) -> None:
        if self.refresher:
            self.refresher.cancel()

    async def _keep_fresh(self) -> None:
        while True:
            self.stale.clear()
            with contained(f"{type(self).__name__} could not look again"):
                await self.refresh()
            await self.rest()
            with suppress(TimeoutError):
                async with asyncio.timeout(UNASKED_SECONDS):
                    await self.stale.wait()
