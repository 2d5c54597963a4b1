"""The floor: Daphne and Channels echoing to a table's sockets, with no layer and no hop."""

import asyncio
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle
from typing import Any

import django
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load.crowd import ticks
from tests.server import ROOT, free_port

SEATS = 4
MOVE = '{"command": "move:123:discard 7H"}'


class Echo(AsyncWebsocketConsumer):
    channel_layer_alias = ""
    tables: dict[str, list["Echo"]] = defaultdict(list)

    async def dispatch(self, message: Any) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.tables[self.scope["path"]].append(self)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        for socket in self.tables[self.scope["path"]]:
            await socket.send(text_data)


class Floor:
    def __init__(self, pid: int, tables: list[list[ClientConnection]]) -> None:
        self.pids = [pid]
        self.tables = cycle(tables)

    async def play(self, rate: float, seconds: float) -> int:
        moves = 0
        async for _ in ticks(rate, seconds):
            sockets = next(self.tables)
            await sockets[0].send(MOVE)
            for socket in sockets:
                await socket.recv()
            moves += 1
        return moves


@asynccontextmanager
async def floor(tables: int) -> AsyncIterator[Floor]:
    port = free_port()
    command = [sys.executable, "-m", __name__, str(port)]
    echo = await asyncio.create_subprocess_exec(*command, cwd=ROOT, stderr=subprocess.DEVNULL)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(echo.wait)
        stack.callback(echo.terminate)
        url = f"ws://127.0.0.1:{port}"
        sockets = [[await _open(f"{url}/{n}") for _ in range(SEATS)] for n in range(tables)]
        yield Floor(echo.pid, sockets)


async def _open(url: str) -> ClientConnection:
    give_up = time.monotonic() + 30
    while True:
        try:
            return await connect(url, ping_interval=None, compression=None, proxy=None)
        except ConnectionRefusedError:  # still starting
            if time.monotonic() > give_up:
                raise
            await asyncio.sleep(0.1)


if __name__ == "__main__":
    from daphne.server import Server

    # Where the site's server is tuned, so is this one, or the floor would be too high.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from hosting.server import daphne

    daphne.tune_interpreter()
    Server(
        Echo.as_asgi(),
        endpoints=[f"tcp:port={sys.argv[1]}:interface=127.0.0.1"],
        ping_interval=daphne.PING_INTERVAL,
        ping_timeout=daphne.PING_TIMEOUT,
    ).run()
