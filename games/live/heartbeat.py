"""What goes on by itself at sockets: heartbeats, and checks against the database.

The page takes silence for a dead socket, and a socket that missed a message catches up.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from functools import lru_cache
from typing import TypeVar

from django.contrib.sessions.models import Session

from accounts.models import User
from core import rows
from core.faults import contained
from games.live import admission, inbox
from games.live.arriving import look
from games.live.leaving import Viewer
from games.live.socket import CONNECT_AGAIN, SignedInSocket
from games.live.table_socket import TableConsumer
from games.live.threads import in_turn
from games.services import presence

SECONDS = 5
AT_ONCE = 200  # people, so that no move waits for them all
HEARTBEAT = 6  # seconds of silence; the page allows 8

Item = TypeVar("Item")


async def run() -> None:
    # Apart, so that a slow or absent database does not make sound sockets look dead.
    await asyncio.gather(_heartbeats(), _check_tables(), _check_sign_ins(), inbox.run())


async def _heartbeats() -> None:
    while True:
        await asyncio.sleep(0.2)
        with contained("A heartbeat failed"):
            for socket in TableConsumer.silent_for(HEARTBEAT):
                await socket.heartbeat()


async def _in_parts(everyone: list[Item]) -> AsyncIterator[list[Item]]:
    """Spread over `SECONDS`."""
    starts = range(0, len(everyone) or 1, AT_ONCE)
    for start in starts:
        next_at = time.monotonic() + SECONDS / len(starts)
        if everyone:
            yield everyone[start : start + AT_ONCE]
        await asyncio.sleep(next_at - time.monotonic())


async def _check_tables() -> None:
    while True:
        async for viewers in _in_parts(sorted(TableConsumer.connected)):  # a table's together
            with contained("Tables' sockets could not be checked"):
                await _renew_and_catch_up(viewers)
        with contained("The absent could not be swept"):
            if not admission.crowded():
                await in_turn(presence.sweep)


async def _renew_and_catch_up(viewers: list[Viewer]) -> None:
    sockets = [socket for viewer in viewers for socket in TableConsumer.connected.get(viewer, ())]
    revisions = await in_turn(presence.roll_call, {socket.viewer for socket in sockets})
    behind: dict[str, list[TableConsumer]] = {}
    for socket in sockets:
        if socket.behind(revisions.get(socket.game_id)):
            behind.setdefault(socket.game_id, []).append(socket)
    for game_id, missed_it in behind.items():
        with contained(f"Game {game_id} could not be caught up"):
            # One render for the table, and not through the layer, which may be what failed.
            message = {"picture": await look(game_id)}
            for socket in missed_it:
                await socket.table_changed(message)


async def _check_sign_ins() -> None:
    """However a sign-in ended, and even if the message that said so was lost."""
    while True:
        async for sockets in _in_parts(list(SignedInSocket.everyone)):
            with contained("Sockets' sign-ins could not be checked"):
                for socket in await in_turn(_signed_out, sockets):
                    if socket in SignedInSocket.everyone:
                        await socket.close(CONNECT_AGAIN)


def _signed_out(sockets: list[SignedInSocket]) -> list[SignedInSocket]:
    user_ids = [socket.user_id for socket in sockets]
    users = rows.among(User, user_ids, "password", "kept_session_hash", "is_active")
    hashes = {pk: _session_hash(password, kept) for pk, password, kept, active in users if active}
    sessions = {key for (key,) in rows.among(Session, [socket.session for socket in sockets])}
    return [
        socket
        for socket in sockets
        if hashes.get(socket.user_id) != socket.signed_in_with or socket.session not in sessions
    ]


@lru_cache(maxsize=8192)
def _session_hash(password: str, kept: str) -> str:
    """It changes with the password, but not when the same one is hashed afresh."""
    return User(password=password, kept_session_hash=kept).get_session_auth_hash()
