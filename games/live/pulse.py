"""Every few seconds, each table's socket is told the stored revision.

The page takes silence for a dead socket, and a socket that missed a message catches up.
"""

import asyncio

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from accounts.models import User
from games import hooks
from games.live import groups
from games.live.consumer import TableConsumer, look
from games.models import Game
from games.services import presence
from games.services.faults import contained, log_fault

SECONDS = 2.5
CONNECT_AGAIN = 4012


async def run() -> None:
    while True:
        await asyncio.sleep(SECONDS)
        with contained("A heartbeat failed"):
            await beat()
        with contained("A tick failed"):
            await database_sync_to_async(tick)()


def tick() -> None:
    for _, outcome in hooks.clock_tick.send_robust(Game):
        if isinstance(outcome, Exception):
            log_fault("A receiver of the tick failed", outcome)


async def beat() -> None:
    sockets = [socket for viewer in TableConsumer.connected.values() for socket in viewer]
    if not sockets:
        await database_sync_to_async(presence.sweep)()
        return
    revisions, passwords = await _call_the_roll(set(TableConsumer.connected))
    for socket in sockets:
        with contained(f"A socket of game {socket.game_id} missed a heartbeat"):
            # However an account was switched off or its password changed, it must sign in anew.
            if passwords.get(socket.user_id) != socket.user.password:
                await socket.close(CONNECT_AGAIN)
            else:
                await socket.heartbeat()
    for game_id in {s.game_id for s in sockets if s.behind(revisions.get(s.game_id))}:
        with contained(f"Game {game_id} could not be caught up"):
            await _catch_up(game_id)


async def _catch_up(game_id: str) -> None:
    """One render for the table, however many of its sockets missed the news."""
    layer = get_channel_layer()
    assert layer is not None
    message = {"type": "table.changed", "picture": await look(game_id)}
    await layer.group_send(groups.table(game_id), message)


@database_sync_to_async
def _call_the_roll(viewers: set[tuple[str, int]]) -> tuple[dict[str, int], dict[int, str]]:
    revisions = presence.roll_call(viewers)
    presence.sweep()
    users = User.objects.filter(pk__in={user_id for _, user_id in viewers}, is_active=True)
    return revisions, dict(users.values_list("pk", "password"))
