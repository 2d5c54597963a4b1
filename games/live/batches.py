"""One trip to the database for all who are waiting for the same kind of answer."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeVar

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Batches(Generic[Key, Answer]):
    """A trip always starts after its questions were asked, so no answer is out of date."""

    def __init__(self, fetch: Callable[[set[Key]], Awaitable[Mapping[Key, Answer]]]) -> None:
        self.fetch = fetch
        self.keys: set[Key] = set()
        self.next: asyncio.Task[Mapping[Key, Answer]] | None = None
        self.last: asyncio.Task[Mapping[Key, Answer]] | None = None

    async def ask(self, key: Key) -> Answer | None:
        if self.next is None or self.next.done():
            self.keys, self.next = set(), asyncio.create_task(self._trip())
        self.keys.add(key)
        # Shielded, or one who gave up would take the others' answers too.
        return (await asyncio.shield(self.next)).get(key)

    async def _trip(self) -> Mapping[Key, Answer]:
        if self.last and not self.last.done():
            await asyncio.wait([self.last])
        self.last, self.next = self.next, None
        return await self.fetch(self.keys)
