"""A crowd on the home page, while 200 more join the queue, confirm and are dealt in."""

import asyncio
import re
import statistics
import time
from collections import Counter

from benchmarks.load.lobby import Lobby, open_socket, raise_any_error
from benchmarks.load.stage import Outcome, Stage

GAP = 0.1  # seconds between one person's tap and the next person's
LONGEST = 180  # seconds
SHOWN = re.compile(r'data-state="(\w*)"(?:.*?"(/play/ready/\w+/|/games/\w{14}/)")?', re.DOTALL)


async def _seek(stage: Stage, at: int, all_in: asyncio.Barrier) -> tuple[str, float]:
    """Returns the game's address, and the seconds from their last answer to the deal."""
    session, port = stage.props["seekers"][at], stage.ports[at % len(stage.ports)]
    await asyncio.sleep(at * GAP)
    await stage.ask(session, "/play/join/", {})
    await stage.ask(session, "/play/")
    async with open_socket(port, "/ws/queue/", session) as socket:
        await all_in.wait()  # nobody answers yet, or there would never be so many in the queue
        await asyncio.sleep(at * GAP)
        answered, answered_at = set(), 0.0
        while True:
            shown = SHOWN.search(str(await socket.recv()))
            state, address = shown.groups() if shown else ("waiting", "")
            if state == "dealt":
                return address, time.monotonic() - answered_at
            if state == "called" and address not in answered:
                answered.add(address)
                answered_at = time.monotonic()
                await stage.ask(session, address, {})
            elif state not in ("waiting", "called", "ready"):
                return "", 0


async def play_now(stage: Stage) -> Outcome:
    people, seekers = stage.props["people"], len(stage.props["seekers"])
    sitting = await Lobby().fill(stage, people)
    stage.begin()
    all_in = asyncio.Barrier(seekers)
    async with asyncio.timeout(LONGEST):
        ends = await asyncio.gather(*(_seek(stage, at, all_in) for at in range(seekers)))
    raise_any_error(sitting)
    tables = Counter(game for game, _ in ends if game)
    note = f"beside {len(people)} at home, {tables.total()} of {seekers} were dealt in"
    if tables.total() < seekers:
        return Outcome(note, False)
    wait = statistics.median(seconds for _, seconds in ends)
    return Outcome(f"{note} at {len(tables)} tables, {wait:.1f} s after confirming")
