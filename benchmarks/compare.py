"""What a move costs here and in other checkouts, run turn and turn about beside the floor.

python -m benchmarks.compare ../thirtyone-1.0.0
"""

import argparse
import asyncio
import gc
import statistics
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

from benchmarks.load.crowd import Crowd
from benchmarks.load.floor import floor
from benchmarks.load.site import Site, running_site
from benchmarks.tables import TURN_SECONDS, WARM_UP, cost
from tests.server import ROOT


async def turn(site: Site, crowd: Crowd, options: argparse.Namespace) -> float:
    # The others' runs have used up much of everyone's turn.
    await asyncio.to_thread(site.call, "games.services.outages", "give_time_back()")
    await crowd.play(options.rate, 2)
    return await cost(crowd, site.pids, options)


async def measure(sites: list[Site], options: argparse.Namespace) -> list[list[float]]:
    """A row for each run: every site's cost, and then the floor's."""
    laid = [site.lay_tables(options.tables, TURN_SECONDS) for site in sites]
    async with AsyncExitStack() as stack:
        echo, pairs, rows = await stack.enter_async_context(floor(options.tables)), [], []
        for site, tables in zip(sites, laid, strict=True):
            crowd = await stack.enter_async_context(Crowd(site.ports, tables))
            await crowd.play(options.rate, WARM_UP)
            pairs.append((site, crowd))
        gc.freeze()
        for _ in range(options.runs):
            row = [await turn(site, crowd, options) for site, crowd in pairs]
            rows.append([*row, await cost(echo, echo.pids, options)])
            print(*(f"{ms:7.2f}" for ms in rows[-1]), flush=True)
    return rows


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("others", type=Path, nargs="+", help="checkouts that can use this .venv")
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--rate", type=float, default=50, help="moves a second, over all tables")
    parser.add_argument("--seconds", type=float, default=10, help="the length of a run")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    names = ["here", *(other.name for other in options.others), "the floor"]
    print("CPU per move, ms:", ", ".join(names))
    with ExitStack() as stack:
        sites = [stack.enter_context(running_site(1, each)) for each in (ROOT, *options.others)]
        rows = asyncio.run(measure(sites, options))
    for at, name in enumerate(names[1:], 1):
        print(f"Here, times {name}: {spread([row[0] / row[at] for row in rows])}")


if __name__ == "__main__":
    main()
