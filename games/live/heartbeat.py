"""What goes on by itself at tables' sockets: heartbeats, and a roll call every five seconds.

The page takes silence for a dead socket, and a socket that missed a message catches up.
"""

import asyncio
import time
from functools import lru_cache

from django.contrib.sessions.models import Session

from accounts.models import User
from core import rows
from core.faults import contained, log_fault
from games import hooks
from games.live import admission
from games.live.socket import CONNECT_AGAIN
from games.live.table_socket import TableConsumer, look
from games.live.threads import aside, in_turn
from games.models import Game
from games.services import presence

SECONDS = 5
CALLED_AT_ONCE = 200  # people, so that no move waits for them all
HEARTBEAT = 6  # seconds of silence; the page allows 8


async def run() -> None:
    # Apart, so that a slow or absent database does not make sound sockets look dead.
    await asyncio.gather(_heartbeats(), _roll_calls(), _ticks())


async def _heartbeats() -> None:
    while True:
        await asyncio.sleep(0.2)
        with contained("A heartbeat failed"):
            for socket in TableConsumer.silent_for(HEARTBEAT):
                await socket.heartbeat()


async def _roll_calls() -> None:
    connected = TableConsumer.connected
    while True:
        viewers = sorted(connected)  # a table's together
        starts = range(0, len(viewers) or 1, CALLED_AT_ONCE)
        for start in starts:
            next_at = time.monotonic() + SECONDS / len(starts)
            part = viewers[start : start + CALLED_AT_ONCE]
            with contained("A roll call failed"):
                if sockets := [socket for viewer in part for socket in connected.get(viewer, ())]:
                    await _call_the_roll(sockets)
            await asyncio.sleep(next_at - time.monotonic())
        with contained("The absent could not be swept"):
            if not admission.crowded():
                await in_turn(presence.sweep)


async def _ticks() -> None:
    while True:
        await asyncio.sleep(SECONDS)
        with contained("A tick failed"):
            await aside(tick)


def tick() -> None:
    for _, outcome in hooks.clock_tick.send_robust(Game):
        if isinstance(outcome, Exception):
            log_fault("A receiver of the tick failed", outcome)


async def _call_the_roll(sockets: list[TableConsumer]) -> None:
    revisions, hashes, sessions = await in_turn(_look_up, sockets)
    behind: dict[str, list[TableConsumer]] = {}
    for socket in sockets:
        # However a sign-in ended, and even if the message that said so was lost.
        if hashes.get(socket.user_id) != socket.signed_in_with or socket.session not in sessions:
            await socket.close(CONNECT_AGAIN)
        elif socket.behind(revisions.get(socket.game_id)):
            behind.setdefault(socket.game_id, []).append(socket)
    for game_id, missed_it in behind.items():
        with contained(f"Game {game_id} could not be caught up"):
            # One render for the table, and not through the layer, which may be what failed.
            message = {"picture": await look(game_id)}
            for socket in missed_it:
                await socket.table_changed(message)


def _look_up(sockets: list[TableConsumer]) -> tuple[dict[str, int], dict[int, str], set[str]]:
    user_ids = [socket.user_id for socket in sockets]
    users = rows.among(User, user_ids, "password", "kept_session_hash", "is_active")
    return (
        presence.roll_call({socket.viewer for socket in sockets}),
        {pk: _session_hash(password, kept) for pk, password, kept, active in users if active},
        {key for (key,) in rows.among(Session, [socket.session for socket in sockets])},
    )


@lru_cache(maxsize=8192)
def _session_hash(password: str, kept: str) -> str:
    """It changes with the password, but not when the same one is hashed afresh."""
    return User(password=password, kept_session_hash=kept).get_session_auth_hash()
