"""How long moves take while the same process reviews, draws tables or imports without pause.

python -m benchmarks.busy
"""

import argparse
import asyncio
import json
import re
import statistics
import time
from collections.abc import Awaitable, Callable
from datetime import date, timedelta
from itertools import count
from random import Random
from string import ascii_lowercase

from benchmarks.load.crowd import Crowd
from benchmarks.load.pages import Answer, request
from benchmarks.load.site import Site, running_site

RATE, SECONDS = 25, 12
Job = Callable[[], Awaitable[object]]


def results_sheet(members: int, nights: int) -> str:
    rng = Random(31)
    names = ["".join(rng.choices(ascii_lowercase, k=12)).title() for _ in range(members)]
    rows = ["date,table,player,place"]
    for week in range(nights):
        day = date(2020, 1, 7) + timedelta(weeks=week)
        rng.shuffle(names)
        rows += [f"{day},{at // 4 + 1},{name},{at % 4 + 1}" for at, name in enumerate(names)]
    return "\n".join(rows)


def jobs(site: Site) -> dict[str, tuple[Job, float]]:
    """Each with the least time between two starts, which keeps it within its rate limit."""
    pages = json.loads(site.call("benchmarks.load.club", "prepare()"))
    versions, imports = count(), iter(pages["imports"])

    async def ask(path: str, form: dict[str, str] | None = None) -> Answer:
        answer = await request(site.ports[0], pages["session"], path, form)
        assert answer.status < 400, f"{path} answered {answer.status}."
        return answer

    async def draw() -> None:
        answer = await ask(pages["draw"], {"version": str(next(versions)), "games": "3"})
        assert "seating" in answer.location, "The draw was refused."

    async def bring(sheet: str) -> None:
        preview = (await ask(next(imports), {"text": sheet})).location
        fingerprint = re.search(r'name="fingerprint" value="(\w+)"', (await ask(preview)).text)
        assert fingerprint, "The preview did not offer to import."
        answer = await ask(preview, {"fingerprint": fingerprint[1]})
        assert "seasons" in answer.location, "The import was refused."

    small, large = results_sheet(40, 30), results_sheet(400, 50)
    return {
        "nothing else": (lambda: asyncio.sleep(0), SECONDS),
        "reviews": (lambda: ask(pages["review"]), 0.5),
        "draws, 40 members": (draw, 1),
        "imports, 1,200 rows": (lambda: bring(small), 2),
        "imports, 20,000 rows": (lambda: bring(large), SECONDS),
    }


async def repeat(job: Job, every: float) -> list[float]:
    times, until = [], time.monotonic() + SECONDS
    while (started := time.monotonic()) < until:
        await job()
        times.append(time.monotonic() - started)
        await asyncio.sleep(every - times[-1])
    return times


async def measure(site: Site, tables: int) -> None:
    work = jobs(site)
    async with Crowd(site.ports, site.lay_tables(tables)) as crowd:
        await crowd.play(RATE, 3)
        print(f"{'Meanwhile':<22}{'each, s':>8}{'median':>8}{'p99':>8}{'worst':>8}  (a move, ms)")
        for name, (job, every) in work.items():
            playing = asyncio.create_task(crowd.play(RATE, 3600))
            times = await repeat(job, every)
            await asyncio.sleep(1)  # for moves that are still on their way
            playing.cancel()
            waits = [seconds * 1000 for seconds in crowd.tally.latencies]
            marks = statistics.quantiles(waits, n=100, method="inclusive")
            row = f"{statistics.median(times):8.2f}{marks[49]:8.0f}{marks[98]:8.0f}"
            print(f"{name:<22}{row}{max(waits):8.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--workers", type=int, default=1, help="2 or more: PostgreSQL and Redis")
    options = parser.parse_args()
    with running_site(options.workers) as site:
        asyncio.run(measure(site, options.tables))


if __name__ == "__main__":
    main()
