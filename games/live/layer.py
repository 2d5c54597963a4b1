"""The channel layer for a site that runs as one process.

Channels' own is meant for tests: it scans every socket and copies the message for each one, and
forgets a group's member after a day.
"""

import asyncio
from contextlib import suppress
from typing import Any
from uuid import uuid4
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

Message = dict[str, Any]  # shared by all who receive it, so they only read it


class LocalLayer(BaseChannelLayer):
    extensions = ("groups", "flush")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A queue lasts while it is in a group or someone waits on it.
        self.queues: WeakValueDictionary[str, asyncio.Queue[Message]] = WeakValueDictionary()
        self.groups: dict[str, dict[str, asyncio.Queue[Message]]] = {}

    def _queue(self, channel: str) -> asyncio.Queue[Message]:
        if (queue := self.queues.get(channel)) is None:
            queue = self.queues[channel] = asyncio.Queue(self.capacity)
        return queue

    async def new_channel(self) -> str:
        return uuid4().hex

    async def receive(self, channel: str) -> Message:
        return await self._queue(channel).get()

    async def send(self, channel: str, message: Message) -> None:
        _offer(self._queue(channel), message)

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, {})[channel] = self._queue(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self.groups.get(group, {}).pop(channel, None)
        if not self.groups.get(group):
            self.groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for queue in self.groups.get(group, {}).values():
            _offer(queue, message)

    async def flush(self) -> None:
        self.groups.clear()


def _offer(queue: asyncio.Queue[Message], message: Message) -> None:
    with suppress(asyncio.QueueFull):  # a heartbeat will catch it up
        queue.put_nowait(message)
