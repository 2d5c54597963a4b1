"""A picture for a socket that has none, or has fallen behind. A returning crowd shares them."""

import asyncio
from functools import partial
from weakref import WeakKeyDictionary

from games.display.table import Picture, picture_of
from games.live import admission
from games.live.batches import Batches
from games.live.leaving import Viewer
from games.live.threads import in_turn
from games.models import Game
from games.services import presence
from games.services.table import GameTable

AHEAD_OF_A_MOVE = 3  # tables to be read and drawn, besides one batch


class _Arrivals:
    def __init__(self) -> None:
        self.returning: Batches[Viewer, int] = Batches(partial(in_turn, presence.still_here))
        self.drawing = asyncio.Semaphore(AHEAD_OF_A_MOVE)
        # By game and revision, and forgotten by the first to come after the crowd.
        self.drawn: dict[tuple[str, int], asyncio.Task[Picture | None]] = {}

    async def picture_for(self, viewer: Viewer) -> Picture | None:
        if not admission.crowded():
            self.drawn.clear()
        elif (revision := await self.returning.ask(viewer)) is not None:
            return await self._shared(viewer[0], revision)
        async with self.drawing:
            return await in_turn(_come_in, *viewer)

    async def _shared(self, game_id: str, revision: int) -> Picture | None:
        key = game_id, revision
        if key not in self.drawn:
            self.drawn[key] = asyncio.create_task(self._draw(key))
        # Shielded, or one who gave up would take the others' picture too.
        return await asyncio.shield(self.drawn[key])

    async def _draw(self, key: tuple[str, int]) -> Picture | None:
        try:
            async with self.drawing:
                return await look(key[0])
        except Exception:
            self.drawn.pop(key, None)  # so that the next to come tries again
            raise


_arrivals: WeakKeyDictionary[asyncio.AbstractEventLoop, _Arrivals] = WeakKeyDictionary()


async def first_picture(viewer: Viewer) -> Picture | None:
    """Notes that they are here. None if there is no such table, or it is not open to them."""
    loop = asyncio.get_running_loop()
    if loop not in _arrivals:
        _arrivals[loop] = _Arrivals()
    return await _arrivals[loop].picture_for(viewer)


def _come_in(game_id: str, user_id: int) -> Picture | None:
    try:
        table = GameTable.load(game_id)
    except Game.DoesNotExist:
        return None
    if not table.open_to(user_id):
        return None
    table = presence.here(table, user_id, just_come=True)
    return table.announced or picture_of(table)


async def look(game_id: str) -> Picture | None:
    return await in_turn(stored_picture, game_id)


def stored_picture(game_id: str) -> Picture | None:
    try:
        return picture_of(GameTable.load(game_id))
    except Game.DoesNotExist:
        return None
