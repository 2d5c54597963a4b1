"""What any signed-in socket does for its person: says when their inbox changes, and that they
are here. static/js/inbox.js then asks for the notices, so no socket's thread describes one.
"""

import asyncio
import time
from collections.abc import Collection

from accounts import presence
from accounts.inbox import reading
from core.faults import contained
from games.live.socket import SignedInSocket
from games.live.threads import aside

PATH = r"^ws/inbox/$"
REST_SECONDS = 1
RENEW_SECONDS = 20  # a third of how long presence lasts
BEAT_SECONDS = 5  # renewals fall on these beats, to share their queries
AT_ONCE = 200  # sockets, so that SQLite's lock is soon free again


class InboxConsumer(SignedInSocket):
    """For a page that has no other socket."""

    async def enter(self) -> None:
        await self.accept()
        await self.send(" ")  # a first heartbeat

    async def check_inbox(self, stamp: str, crowd: int) -> None:
        """Even if nothing is new, as its heartbeat."""
        await self.say_inbox(stamp, crowd)


async def run() -> None:
    while True:
        await asyncio.sleep(REST_SECONDS)
        with contained("Open pages could not be checked"):
            await check()


async def check() -> None:
    """New sockets, and the others in their turn, in case a nudge was lost or came too soon."""
    now = time.monotonic()
    due = [socket for socket in SignedInSocket.everyone if socket.inbox_due <= now]
    for start in range(0, len(due), AT_ONCE):
        sockets = due[start : start + AT_ONCE]
        unread = await aside(_look, {socket.user_id for socket in sockets})
        for socket in sockets:
            socket.inbox_due = now - now % BEAT_SECONDS + RENEW_SECONDS
            if socket in SignedInSocket.everyone:
                await socket.check_inbox(unread[socket.user_id].stamp, len(due))
        await asyncio.sleep(0.05)  # for the moves that waited for the lock


def _look(user_ids: Collection[int]) -> dict[int, reading.Unread]:
    with contained("Presence could not be renewed"):
        presence.renew(user_ids)
    return reading.unread_by(user_ids)
