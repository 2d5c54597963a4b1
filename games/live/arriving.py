"""The first picture for a socket. A crowd that is coming back shares the work."""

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
        self.drawn: dict[str, Picture] = {}  # by game, and kept only while there is a crowd

    async def picture_for(self, viewer: Viewer) -> Picture | None:
        if not admission.crowded():
            self.drawn.clear()
        elif (revision := await self.returning.ask(viewer)) is not None:
            return await self._shared(viewer[0], revision)
        async with self.drawing:
            return await in_turn(_come_in, *viewer)

    async def _shared(self, game_id: str, revision: int) -> Picture | None:
        picture = self.drawn.get(game_id)
        if picture is None or picture["revision"] != revision:
            async with self.drawing:
                if picture := await look(game_id):
                    self.drawn[game_id] = picture
        return picture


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
    return picture_of(presence.here(table, user_id, just_come=True))


async def look(game_id: str) -> Picture | None:
    return await in_turn(_picture, game_id)


def _picture(game_id: str) -> Picture | None:
    try:
        return picture_of(GameTable.load(game_id))
    except Game.DoesNotExist:
        return None
