"""The heavy things that people do while other tables play."""

import asyncio
import re
import statistics
import time
from collections.abc import Awaitable, Callable, Coroutine
from datetime import date, timedelta
from functools import partial
from itertools import count
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

from benchmarks.load.lobby import sit_in_lobby
from benchmarks.load.pages import request
from benchmarks.load.queue import play_now
from benchmarks.load.stage import SECONDS, Outcome, Stage

SIGN_IN_SECONDS = 3
LONGEST_FINISH = 240  # seconds


async def repeat(stage: Stage, job: Callable[[], Awaitable[object]], every: float) -> Outcome:
    """`every` is the least time between two starts, which keeps a job within its rate limit."""
    stage.begin()
    times, until = [], time.monotonic() + SECONDS
    while (started := time.monotonic()) < until:
        await job()
        times.append(time.monotonic() - started)
        await asyncio.sleep(every - times[-1])
    return Outcome(f"{len(times)} in all, {statistics.median(times):.2f} s each")


async def nothing(stage: Stage) -> Outcome:
    return await repeat(stage, lambda: asyncio.sleep(0), SECONDS)


async def review(stage: Stage) -> Outcome:
    return await repeat(
        stage, lambda: stage.ask(stage.props["session"], stage.props["review"]), 0.5
    )


async def draw(stage: Stage) -> Outcome:
    versions = count()

    async def once() -> None:
        form = {"version": str(next(versions)), "games": "3"}
        answer = await stage.ask(stage.props["session"], stage.props["draw"], form)
        assert "seating" in answer.location, "The draw was refused."

    return await repeat(stage, once, 1)


def results_sheet(members: int, nights: int) -> str:
    rng = Random(31)
    names = ["".join(rng.choices(ascii_lowercase, k=12)).title() for _ in range(members)]
    rows = ["date,table,player,place"]
    for week in range(nights):
        day = date(2020, 1, 7) + timedelta(weeks=week)
        rng.shuffle(names)
        rows += [f"{day},{at // 4 + 1},{name},{at % 4 + 1}" for at, name in enumerate(names)]
    return "\n".join(rows)


async def bring(members: int, nights: int, every: float, seasons: slice, stage: Stage) -> Outcome:
    sheet, pages = results_sheet(members, nights), iter(stage.props["imports"][seasons])
    ask = partial(stage.ask, stage.props["session"])

    async def once() -> None:
        preview = (await ask(next(pages), {"text": sheet})).location
        fingerprint = re.search(r'name="fingerprint" value="(\w+)"', (await ask(preview)).text)
        assert fingerprint, "The preview did not offer to import."
        answer = await ask(preview, {"fingerprint": fingerprint[1]})
        assert "seasons" in answer.location, "The import was refused."

    return await repeat(stage, once, every)


async def resign(stage: Stage) -> Outcome:
    async def one(session: str, game_id: str) -> None:
        await stage.ask(session, f"/games/{game_id}/act/", {"command": "resign:1"})
        record = f"/games/{game_id}/record.json"  # given out only after the end
        while (await request(stage.ports[0], session, record)).status != 200:  # noqa: ASYNC110
            await asyncio.sleep(1.5)

    stage.begin()
    started = time.monotonic()
    games = [asyncio.create_task(one(*game)) for game in stage.props]
    finished, unfinished = await asyncio.wait(games, timeout=LONGEST_FINISH)
    for game in finished:
        game.result()
    took = time.monotonic() - started
    await asyncio.sleep(SECONDS - took)
    return Outcome(
        f"{len(finished)} of {len(games)} games finished in {took:.0f} s", not unfinished
    )


async def sign_in(stage: Stage) -> Outcome:
    async def one(form: dict[str, str], after: float) -> float:
        await asyncio.sleep(after)
        started = time.monotonic()
        answer = await stage.ask("", stage.props["page"], form)
        assert answer.location == "/", "Someone was not signed in."
        return time.monotonic() - started

    stage.begin()
    forms = stage.props["forms"]
    people = (one(form, at * SIGN_IN_SECONDS / len(forms)) for at, form in enumerate(forms))
    waits, _ = await asyncio.gather(asyncio.gather(*people), asyncio.sleep(SECONDS))
    median = statistics.median(waits)
    return Outcome(f"{len(waits)} people waited {median:.1f} s, and at worst {max(waits):.1f} s")


async def delete(stage: Stage) -> Outcome:
    async def once() -> None:
        answer = await stage.ask(stage.props["session"], stage.props["page"], stage.props["form"])
        assert answer.location == "/", "The account was not deleted."

    return await repeat(stage, once, SECONDS)


class Scenario(NamedTuple):
    run: Callable[[Stage], Coroutine[Any, Any, Outcome]]
    scene: str = ""  # its set-up, in `scenes`
    limit: float = 250  # milliseconds
    wait_for: str = ""  # a call in `scenes` that returns once no work is left in the background


SCENARIOS = {
    "quiet": Scenario(nothing),
    "reviews": Scenario(review, "club"),
    "draws": Scenario(draw, "club"),
    "import-1200": Scenario(partial(bring, 40, 30, 2, slice(1, None)), "club", 600),
    "import-20000": Scenario(partial(bring, 400, 50, SECONDS, slice(1)), "club", 600),
    "resign-4": Scenario(resign, "experts-4"),
    "resign-12": Scenario(resign, "experts-12"),
    "sign-in": Scenario(sign_in, "passwords"),
    "sign-in-pbkdf2": Scenario(sign_in, "old-passwords"),
    "delete": Scenario(delete, "veteran", wait_for="wait_until_forgotten()"),
    "lobby": Scenario(sit_in_lobby, "lobby"),
    "queue": Scenario(play_now, "queue"),
}
