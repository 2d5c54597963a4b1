"""Many tables at once, and the pace at which they move."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from random import Random

from benchmarks.load.players import Party, Player, Tally

ARRIVING = 40  # at once, to begin with


async def ticks(rate: float, seconds: float) -> AsyncIterator[None]:
    """On a fixed schedule, so that a slow answer does not hold back the next move."""
    start = time.monotonic()
    for number in range(1, round(rate * seconds) + 1):
        await asyncio.sleep(start + number / rate - time.monotonic())
        yield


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
        self.tasks: list[asyncio.Task[None]] = []
        for at, player in enumerate(self.players):
            self.tasks.append(asyncio.create_task(player.attend()))
            if at >= ARRIVING:
                await self.gathered([self.players[at - ARRIVING]])
        await self.gathered(self.players)
        return self

    async def __aexit__(self, *error: object) -> None:
        for task, player in zip(self.tasks, self.players, strict=True):
            task.cancel()
            player.stop_polling()
        await asyncio.wait(self.tasks)

    def admit(self, party: Party) -> None:
        self.parties.append(party)
        self.players += party.players
        self.tasks += [asyncio.create_task(player.attend()) for player in party.players]

    def dismiss(self, party: Party) -> None:
        self.parties.remove(party)
        for player in party.players:
            self.tasks.pop(self.players.index(player)).cancel()
            self.players.remove(player)
            player.stop_polling()

    async def gathered(self, players: list[Player]) -> None:
        async with asyncio.timeout(300):
            while not all(player.socket for player in players):
                self._raise_any_error()
                await asyncio.sleep(0.05)

    async def reconnect(self) -> float:
        """Drops every socket at once. Returns how many seconds it took for all to be back."""
        started = time.monotonic()
        for player in self.players:
            if player.socket:
                player.socket.transport.abort()
        await asyncio.sleep(0.1)
        await self.gathered(self.players)
        return time.monotonic() - started

    def longest_wait(self) -> float:
        """In seconds, of the moves that have yet to reach all of their seats."""
        sent = [party.move.sent_at for party in self.parties if party.move]
        return time.monotonic() - min(sent) if sent else 0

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
