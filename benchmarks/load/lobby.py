"""A crowd with the lobby open, while public tables open, fill and start."""

import asyncio
import re
import statistics
import time
from collections import defaultdict
from functools import lru_cache

from websockets.asyncio.client import connect
from websockets.typing import Origin

from benchmarks.load.stage import Outcome, Stage

ARRIVING = 20  # at once
PROMISE = 2  # seconds for a new table to reach everyone
JOIN_GAP = 1.3  # seconds
NEW_TABLE = {"size": "4", "access": "public", "preset": "standard"}


@lru_cache(maxsize=256)
def offered(html: str) -> frozenset[str]:
    return frozenset(re.findall(r'id="join-(\w+)"', html))


def open_socket(port: int, path: str, session: str) -> connect:
    return connect(
        f"ws://127.0.0.1:{port}{path}",
        origin=Origin(f"http://127.0.0.1:{port}"),
        additional_headers={"Cookie": f"sessionid={session}"},
        ping_interval=None,
        open_timeout=35,
        max_queue=None,
        proxy=None,
    )


class Lobby:
    def __init__(self) -> None:
        self.door = asyncio.Semaphore(ARRIVING)
        self.arrived = 0
        self.seen_at: dict[str, list[float]] = defaultdict(list)  # by game id, once a person

    async def fill(self, stage: Stage, people: list[str]) -> list[asyncio.Task[None]]:
        """One player from each of the other tables is among them, so their lists keep changing."""
        sitting = [
            asyncio.create_task(self.sit(stage.ports[at % len(stage.ports)], session))
            for at, session in enumerate([*stage.players, *people][: len(people)])
        ]
        async with asyncio.timeout(300):
            while self.arrived < len(people):
                raise_any_error(sitting)
                await asyncio.sleep(0.2)
        return sitting

    async def sit(self, port: int, session: str) -> None:
        seen: set[str] = set()

        def read(html: str) -> None:
            for game_id in offered(html) - seen:
                seen.add(game_id)
                self.seen_at[game_id].append(time.monotonic())

        async with self.door:
            socket = await open_socket(port, "/ws/lobby/", session)
        read(str(await socket.recv()))
        self.arrived += 1
        while True:  # a socket that closes fails the run, so the page's polls never come into it
            read(str(await socket.recv()))


async def open_and_fill(stage: Stage, party: list[str], after: float) -> tuple[str, float]:
    """Returns the table's id, and when its host asked for it."""
    await asyncio.sleep(after)
    host, *guests = party
    asked_at = time.monotonic()
    page = (await stage.ask(host, "/games/new/", NEW_TABLE)).location
    assert page, "The table was refused."
    # As a browser would. Until its host is there, a table is listed after all the others.
    await stage.ask(host, page)
    async with open_socket(stage.ports[0], f"/ws{page}", host):
        for guest in guests:
            await asyncio.sleep(JOIN_GAP)
            await stage.ask(guest, f"{page}act/", {"command": "join"})
        await stage.ask(host, f"{page}act/", {"command": "start"})
    return page.split("/")[2], asked_at


async def sit_in_lobby(stage: Stage) -> Outcome:
    lobby, people = Lobby(), stage.props["people"]
    sitting = await lobby.fill(stage, people)
    stage.begin()
    parties = enumerate(stage.props["parties"])
    tables = await asyncio.gather(*(open_and_fill(stage, party, at * 1.1) for at, party in parties))
    await asyncio.sleep(PROMISE)
    raise_any_error(sitting)
    return _reach(lobby, dict(tables), len(people))


def raise_any_error(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        if task.done():
            task.result()


def _reach(lobby: Lobby, asked_at: dict[str, float], people: int) -> Outcome:
    if missed := sum(people - len(lobby.seen_at[game_id]) for game_id in asked_at):
        return Outcome(f"{missed / people / len(asked_at):.1%} never saw a new table", False)
    took = [max(lobby.seen_at[game_id]) - asked for game_id, asked in asked_at.items()]
    note = f"a new table reached all {people} in {statistics.median(took):.2f} s"
    return Outcome(f"{note}, and at worst {max(took):.2f} s", max(took) <= PROMISE)
