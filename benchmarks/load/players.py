"""People at tables, played as a page would: they know only what their frames show."""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.load.pages import request

if TYPE_CHECKING:
    from benchmarks.load.crowd import Crowd

STAMP = re.compile(r'<i id="stamp" data-revision="(\d+)"')
REGION = re.compile(r'<div id="([\w-]+)" hx-swap-oob="innerHTML">')
BUTTON = re.compile(r'value="((?:move|ready):[^"]+)"')
SPARE_CARD = re.compile(r'value="(move:[^"]+)"><b class="card \w"')  # one that does not count
VALUE = re.compile(r'class="value">(\d+)')
KNOCK_FROM = 24
SILENCE = 8  # as in the page
HANDSHAKE = 35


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
        self.regions: dict[str, str] = {}
        self.finished = False
        self.game_id = party.game_id
        self.polling: asyncio.Task[None] | None = None

    @property
    def port(self) -> int:
        ports = self.party.crowd.ports
        return ports[self.worker % len(ports)]

    async def attend(self) -> None:
        """Stay at the table, coming back as the page does: soon, then up to five seconds apart."""
        tries = 0
        while True:
            with suppress(OSError, WebSocketException):
                async with self.open_socket() as socket:
                    tries = 0
                    await self._listen(socket)
                if self.finished and self.party.crowd.rematches:
                    await self._rematch()
                    continue
            if self.revision >= 0 and tries <= 1:
                self.stop_polling()
                self.polling = asyncio.create_task(self._poll(1 if tries else SILENCE))
            self.worker += 1  # as a proxy would
            await asyncio.sleep(min(5, 0.25 * 2**tries) * self.party.crowd.rng.uniform(0.5, 1))
            tries = min(tries + 1, 10)

    async def _poll(self, wait: float) -> None:
        """As a page does once its socket is slow to come back, or has failed to."""
        failed, rng = 0, self.party.crowd.rng
        await asyncio.sleep(wait)
        while True:
            path, status = f"/games/{self.game_id}/poll/?revision={self.revision}", 0
            with suppress(OSError):
                async with asyncio.timeout(4):  # wait_for can swallow a cancellation
                    status, _, text = await request(self.port, self.session, path)
            if status == 200 and not self.socket:  # whose frames build on each other
                self._read(text)
            failed = 0 if status in (200, 204) else failed + 1
            rest = 30 if status == 503 else min(16, 2**failed - 1)
            await asyncio.sleep(max(1, rest * rng.uniform(0.5, 1)))

    def open_socket(self) -> connect:
        host = f"127.0.0.1:{self.port}"
        return connect(
            f"ws://{host}/ws/games/{self.game_id}/",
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
                self.stop_polling()
                self._read(frame)
                await self._say_ready()
        finally:
            self.socket = None

    def stop_polling(self) -> None:
        if self.polling:
            self.polling.cancel()
            self.polling = None

    def _read(self, frame: str) -> None:
        if frame.startswith("<!--inbox"):  # such as word of a rematch, which the table shows too
            return
        stamp = STAMP.match(frame)
        assert stamp, frame
        self.revision = int(stamp[1])
        _, *swaps = REGION.split(frame)
        self.regions |= zip(swaps[::2], swaps[1::2], strict=True)
        self.finished = self.finished or 'id="rematch"' in frame
        self.party.heard(self, frame)

    def offered(self, kind: str) -> list[str]:
        html = "".join(self.regions.get(name, "") for name in ("centre", "hand", "actions"))
        return [command for command in BUTTON.findall(html) if command.startswith(kind)]

    def choose(self, moves: list[str]) -> str:
        """Plain play, so that rounds and games are as long as people's."""
        if "discard" in moves[0]:
            return (SPARE_CARD.findall(self.regions["hand"]) or moves)[0]
        draw = {move.split(":")[2]: move for move in moves}
        value = VALUE.search(self.regions["worth"])
        if "knock" in draw and value and int(value[1]) >= KNOCK_FROM:
            return draw["knock"]
        return draw["pile" if "Take for" in self.regions["centre"] else "stock"]

    async def _say_ready(self) -> None:
        for command in self.offered("ready"):
            self.regions["actions"] = ""
            await self.press(command)

    async def press(self, command: str) -> None:
        if self.socket:
            with suppress(WebSocketException):
                await self.socket.send(json.dumps({"command": command}))

    async def _rematch(self) -> None:
        await asyncio.sleep(self.party.players.index(self) / 4)  # not all in the same instant
        answer = await request(self.port, self.session, f"/games/{self.game_id}/rematch/", {})
        self.finished, self.revision, self.regions = False, -1, {}
        self.party.crowd.tally.games_finished += self is self.party.players[0]
        self.game_id = answer.location.split("/")[2]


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
                await self.send(player, player.choose(moves))
                return True
        return False

    async def send(self, player: Player, command: str) -> None:
        await player.press(command)
