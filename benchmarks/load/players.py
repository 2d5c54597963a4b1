"""People at tables, played as a page would: they know only what their frames show."""

import asyncio
import json
import re
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.load.pages import request

STAMP = re.compile(r'<i id="stamp" data-revision="(\d+)"')
REGION = re.compile(r'<div id="([\w-]+)" hx-swap-oob="innerHTML">')
BUTTON = re.compile(r'value="((?:move|ready):[^"]+)"')
# One turn in this many is a knock, which makes rounds about as long as Steady's.
KNOCK_ONE_IN = 6
SILENCE = 7.5  # as in the page
HANDSHAKE = 20


async def ticks(rate: float, seconds: float) -> AsyncIterator[None]:
    """On a fixed schedule, so that a slow answer does not hold back the next move."""
    start = time.monotonic()
    for number in range(1, round(rate * seconds) + 1):
        await asyncio.sleep(start + number / rate - time.monotonic())
        yield


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)  # seconds, from a move to its last seat
    bytes_heard: int = 0
    refusals: int = 0
    games_finished: int = 0


class Player:
    def __init__(self, party: "Party", session: str, worker: int) -> None:
        self.party, self.session, self.worker = party, session, worker
        self.socket: ClientConnection | None = None
        self.revision = -1
        self.buttons: dict[str, list[str]] = {}  # by region
        self.finished = False

    @property
    def port(self) -> int:
        ports = self.party.crowd.ports
        return ports[self.worker % len(ports)]

    async def attend(self) -> None:
        """Stay at the table, coming back as the page does: soon, then up to five seconds apart."""
        game_id, tries = self.party.game_id, 0
        while True:
            with suppress(OSError, WebSocketException):
                async with self._connect(game_id) as socket:
                    tries = 0
                    await self._listen(socket)
                if self.finished and self.party.crowd.rematches:
                    game_id = await self._rematch(game_id)
                    continue
            self.worker += 1  # as a proxy would
            await asyncio.sleep(min(5, 0.25 * 2**tries) * self.party.crowd.rng.uniform(0.5, 1))
            tries = min(tries + 1, 10)

    def _connect(self, game_id: str) -> connect:
        host = f"127.0.0.1:{self.port}"
        return connect(
            f"ws://{host}/ws/games/{game_id}/",
            origin=Origin(f"http://{host}"),
            additional_headers={"Cookie": f"sessionid={self.session}"},
            ping_interval=None,
            open_timeout=HANDSHAKE,
            close_timeout=0.1,
            proxy=None,
        )

    async def _listen(self, socket: ClientConnection) -> None:
        try:
            while not (self.finished and self.party.crowd.rematches and self.party.move is None):
                async with asyncio.timeout(SILENCE):
                    frame = str(await socket.recv())
                self.socket = socket
                self._read(frame)
                self.party.heard(self, frame)
                await self._say_ready()
        finally:
            self.socket = None

    def _read(self, frame: str) -> None:
        stamp = STAMP.match(frame)
        assert stamp, frame
        self.revision = int(stamp[1])
        _, *swaps = REGION.split(frame)
        for name, html in zip(swaps[::2], swaps[1::2], strict=True):
            self.buttons[name] = BUTTON.findall(html)
        self.finished = self.finished or 'id="rematch"' in frame

    def offered(self, kind: str) -> list[str]:
        return [b for region in self.buttons.values() for b in region if b.startswith(kind)]

    async def _say_ready(self) -> None:
        for command in self.offered("ready"):
            self.buttons["actions"] = []
            await self.press(command)

    async def press(self, command: str) -> None:
        if self.socket:
            with suppress(WebSocketException):
                await self.socket.send(json.dumps({"command": command}))

    async def _rematch(self, game_id: str) -> str:
        answer = await request(self.port, self.session, f"/games/{game_id}/rematch/", {})
        self.finished, self.revision, self.buttons = False, -1, {}
        self.party.crowd.tally.games_finished += self is self.party.players[0]
        return answer.location.split("/")[2]


@dataclass
class Move:
    sent_at: float
    revision: int
    unaware: set[Player]


class Party:
    """The four players of a table."""

    def __init__(self, crowd: "Crowd", game_id: str, sessions: list[str]) -> None:
        self.crowd, self.game_id = crowd, game_id
        self.players = [Player(self, session, seat) for seat, session in enumerate(sessions)]
        self.move: Move | None = None

    def heard(self, player: Player, frame: str) -> None:
        tally = self.crowd.tally
        tally.bytes_heard += len(frame.encode())
        if '<div id="notice"' in frame:
            tally.refusals += 1
            self.move = None
        if self.move and player.revision > self.move.revision:
            self.move.unaware.discard(player)
            if not self.move.unaware:
                tally.latencies.append(time.monotonic() - self.move.sent_at)
                self.move = None

    def free(self) -> bool:
        return self.move is None

    async def play(self) -> bool:
        """One move, if anyone has one to make."""
        if not self.free():
            return False
        latest = max(player.revision for player in self.players)
        for player in self.players:
            if player.socket and player.revision == latest and (moves := player.offered("move")):
                self.move = Move(time.monotonic(), player.revision, set(self.players))
                await self.send(player, self._choose(moves))
                return True
        return False

    async def send(self, player: Player, command: str) -> None:
        await player.press(command)

    def _choose(self, moves: list[str]) -> str:
        rng = self.crowd.rng
        knock = [move for move in moves if move.endswith("knock")]
        others = [move for move in moves if move not in knock]
        return knock[0] if knock and rng.randrange(KNOCK_ONE_IN) == 0 else rng.choice(others)


class Crowd:
    """Use as `async with Crowd(…) as crowd`: everyone connects, and nobody moves until `play`."""

    party = Party
    rematches = True

    def __init__(self, ports: list[int], tables: list[tuple[str, list[str]]]) -> None:
        self.ports = ports
        self.rng = Random(31)
        self.tally = Tally()
        self.parties = deque(self.party(self, *table) for table in tables)
        self.players = [player for party in self.parties for player in party.players]

    async def __aenter__(self) -> "Crowd":
        self.tasks = [asyncio.create_task(player.attend()) for player in self.players]
        await self.gathered()
        return self

    async def __aexit__(self, *error: object) -> None:
        for task in self.tasks:
            task.cancel()
        await asyncio.wait(self.tasks)

    async def gathered(self) -> None:
        async with asyncio.timeout(300):
            while not all(player.socket for player in self.players):
                self._raise_any_error()
                await asyncio.sleep(0.1)

    async def play(self, rate: float, seconds: float) -> int:
        """Tables move in rotation. Returns how many moves reached all of their seats."""
        self.tally = Tally()
        async for _ in ticks(rate, seconds):
            for _ in range(len(self.parties)):
                self.parties.rotate()
                if await self.parties[0].play():
                    break
        self._raise_any_error()
        return len(self.tally.latencies)

    def _raise_any_error(self) -> None:
        for task in self.tasks:
            if task.done():
                task.result()
